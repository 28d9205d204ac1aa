enforce_dependencies: true
