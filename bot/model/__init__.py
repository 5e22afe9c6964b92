"""What is stored: sheets, creatures, encounters and cards, as immutable records."""
