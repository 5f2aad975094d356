# Plays each bundled task with the real Claude Code, inside the desktop. The program is fetched on first use.
# Needs ANTHROPIC_API_KEY, which never enters the desktop, and spends money: it pauses at the budget.
kind: run
name: Claude Code on the bundled tasks
tasks:
  - ../tasks
agent:
  type: cli
  name: claude-code
  model: anthropic/claude-sonnet-4-6
models:
  default: anthropic/claude-haiku-4-5
maxSteps: 30
budgetUsd: 10
