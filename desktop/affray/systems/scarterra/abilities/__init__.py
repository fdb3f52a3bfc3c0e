"""What the words of Scarterra's abilities do, and the moments that set them off."""
