"""The models. Every public function in these modules builds the one that bears its name."""
