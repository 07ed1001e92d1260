from invoices.wording import field_name, verdict_name  # noqa: F401
