"""Conversions between the messages of other stacks and ours. Their types load by name."""
