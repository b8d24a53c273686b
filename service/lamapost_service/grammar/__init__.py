"""What people mean by their own words. Each language's words are in `locales/`."""
