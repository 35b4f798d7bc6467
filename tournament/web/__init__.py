"""Every view, in a folder for each audience. The folders share nothing but `pages/`."""
