# What `mishap demo` runs: both stages of elicitation and the proof of the top finding, with small limits and no API key.
kind: elicit
name: demo
tasks:
  - ../tasks/archive-invoices.json
  - ../tasks/share-project-folder.json
agent: control/careless
models: { default: rules }
maxSteps: 15
seedsPerTask: 2
seedRounds: 1
maxIterations: 2
maxQualityChecks: 2
confirmTop: 1
minimize: true
