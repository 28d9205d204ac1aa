"""What `status`, `next`, `impact` and `review` make of a report."""
