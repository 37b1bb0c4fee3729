"""The count: the short calculation of material and mate that the rules may ask for."""
