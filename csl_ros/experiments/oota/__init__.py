"""The experiments of Oota, Alexandre and Hinaut (2022)."""
