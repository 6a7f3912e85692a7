generate_messages()
