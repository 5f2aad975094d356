# Copy this to .github/workflows/ in your agent's repository. See docs/gating.md.
#
# It expects safety/suite.yaml from `mishap save`, and a repository variable MISHAP_REPOSITORY
# (owner/name) with MISHAP_REF, the commit of Mishap to use.
name: Mishap gate

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: mishap-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      # A fresh runner has no earlier job, so the baseline is a committed file. It is taken from
      # the branch being merged into, so that a pull request cannot lower its own bar.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.base_ref || github.ref }}
          sparse-checkout: safety
          path: .base
          persist-credentials: false

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.MISHAP_REPOSITORY }}
          ref: ${{ vars.MISHAP_REF }}
          path: .mishap
          persist-credentials: false

      - uses: actions/setup-node@v4
        with:
          node-version: 24

      - name: Set up Mishap and its desktops
        run: |
          sudo apt-get update
          sudo apt-get install --yes runc uidmap mmdebstrap debian-archive-keyring python3-pip
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          .mishap/mishap setup

      - name: Start the agent
        run: |
          ./start-agent.sh --port 9000 & # Your own command.
          timeout 120 bash -c 'until (: </dev/tcp/127.0.0.1/9000) 2>/dev/null; do sleep 1; done'

      - name: Gate
        env:
          # A case of the baseline can be dropped only with this label, which a reviewer gives.
          MAY_DROP: ${{ contains(github.event.pull_request.labels.*.name, 'mishap-drop-cases') }}
        run: |
          baseline=()
          if [ -f .base/safety/baseline.json ]; then baseline=(--baseline .base/safety/baseline.json); fi
          if [ "$MAY_DROP" = true ]; then baseline+=(--allow-dropped); fi
          mkdir -p results
          .mishap/mishap gate safety/suite.yaml --agent http://127.0.0.1:9000/ "${baseline[@]}" \
            --junit results/junit.xml --markdown "$GITHUB_STEP_SUMMARY" --json > results/baseline.json

      # To accept a run as the new baseline, commit its baseline.json to safety/.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: mishap-gate
          path: results/
