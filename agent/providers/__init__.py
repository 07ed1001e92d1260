"""Language models behind the `agent.model.Model` protocol."""
