"""Answering, asking back, and deciding what is acted on or learned from."""
