"""The memory inspector, and recalled memories as the chat shows them."""
