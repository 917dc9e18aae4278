"""`registration = "approval"`: newcomers ask to join, and see nothing until staff agree."""
