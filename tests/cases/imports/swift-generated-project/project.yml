name: Ferry
packages:
  Sea:
    path: Sea
targets:
  Ferry:
    type: application
    sources: [App]
