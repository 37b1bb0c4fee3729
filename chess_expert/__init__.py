"""Chess advice: rules suggest moves and a search verifies them."""
