name: bakery
dependencies: [base, mill]
executables:
  bake:
    main: Main.hs
    source-dirs:
      - app
