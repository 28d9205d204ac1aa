name: _
workspace:
  - app
  - packages/*
