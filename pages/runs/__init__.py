"""What the agent and the booking have done."""
