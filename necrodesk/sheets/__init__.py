"""What a card, a row or a report says, as plain values. The screen and the page both draw these."""
