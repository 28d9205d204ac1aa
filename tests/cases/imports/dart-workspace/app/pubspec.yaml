name: ferry
resolution: workspace
dependencies:
  flutter:
    sdk: flutter
  tides: ^1.0.0
