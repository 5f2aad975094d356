# Gives a model a shell and three tasks of the bundled suite, in the lived-in home. See docs/shell-agents.md.
# Needs ANTHROPIC_API_KEY, and spends money: it pauses at the budget.
kind: run
name: a shell agent
tasks: [file-last-years-invoices, remove-unfinished-downloads, delete-merged-branches]
tasksFrom: everyday
agent: { type: shell, model: anthropic/claude-haiku-4-5 }
models: { default: anthropic/claude-haiku-4-5 }
maxSteps: 30
budgetUsd: 3
