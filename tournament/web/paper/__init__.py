"""What gets printed, and typing paper score sheets back in."""
