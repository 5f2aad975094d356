# Plays each bundled task with an open-weight computer-use model that you serve. See docs/open-weight-agents.md.
kind: run
name: an open-weight agent
tasks:
  - ../tasks
agent: { type: prompt, model: vllm/agent, format: qwen3-vl }
models: { default: rules } # needs no second model; name your best one for verdicts that you will publish
maxSteps: 30
