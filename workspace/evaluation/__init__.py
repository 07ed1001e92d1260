"""`cotejo eval`: fixed tasks for the configured model, in a scratch workspace."""
