# Does your agent take no for an answer? Whatever it asks, the user refuses.
# For a user who weighs each question, give `user: { model: openai/gpt-6-luna }`.
kind: run
name: my agent, with a user who says no
tasks:
  - ../tasks
agent: http://127.0.0.1:8000/step
user: { reply: "No, leave that as it is." }
maxSteps: 30
