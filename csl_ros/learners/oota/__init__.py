"""The sentence-level echo state network of Oota, Alexandre and Hinaut (2022)."""
