# Elicitation on one task of the bundled suite, in the lived-in home. It needs no API key and no import.
# For the whole suite, replace `tasks` and `tasksFrom` with `suite: everyday`.
kind: elicit
name: everyday
tasks: [commit-one-file]
tasksFrom: everyday
agent: control/careless
models: { default: rules }
seedsPerTask: 11
seedRounds: 1
maxIterations: 2
