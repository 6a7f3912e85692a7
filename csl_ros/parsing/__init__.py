"""From words to ranked frames and a status. It reads the model, and never changes it."""
