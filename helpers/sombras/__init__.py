"""What a student imports: `reference`, `datasets`, `plots`, `activities` and `checks`."""
