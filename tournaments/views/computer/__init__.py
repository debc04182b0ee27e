"""Pages for whoever is sitting at the computer that the site runs on."""
