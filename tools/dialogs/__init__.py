"""The dialogs that buttons open: what they show, and filling them in as a person would."""
