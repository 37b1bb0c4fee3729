"""Terms as cells: converting, copying, traversing and comparing them."""
