"""What the editor page asks for: pictures that follow the disk, and edits beside other writers."""
