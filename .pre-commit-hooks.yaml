- id: archline-check
  name: archline check
  description: Refuse a commit that leaves an architecture diagram non-canonical or untrue.
  entry: archline hook
  language: python
  files: '(?i)(\.(graph\.json|matrix\.json|puml|plantuml|pu|iuml|wsd|mmd|mermaid|md|markdown|mdx|qmd|adoc|asciidoc|rst|html|htm)|^archline\.toml|^pyproject\.toml|^docs/project-config\.json)$'
  # Moving or deleting any file can break a ref, and pre-commit passes no deleted paths.
  always_run: true
  require_serial: true
  # The hook prints nothing when all is well; without this, warnings would be hidden.
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: archline-fmt
  name: archline fmt
  description: Rewrite *.graph.json files in canonical form, one record a line.
  entry: archline fmt
  language: python
  files: '(?i)\.graph\.json$'
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: archline-tidy
  name: archline tidy
  description: Give a position to each node of a *.graph.json file that has none.
  entry: archline tidy
  language: python
  # The hook's own clone, with Graphviz.
  additional_dependencies: [".[draw]"]
  files: '(?i)\.graph\.json$'
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
