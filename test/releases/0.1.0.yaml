# Written by record-interface.ts, and never again. shape.ts says how to read it.

commands:
  --version: switch optional -V
  demo:
    --agent: string optional
    --model: string optional
    --json: switch optional
  run:
    argument 1: string
    --dry-run: switch optional
    --detach: switch optional
    --json: switch optional
    --agent: string optional
    --model: string optional
    --kind: string optional
    --name: string optional
    --desktop: string optional
    --suite: string optional
    --domains: string optional
    --task-ids: string optional
    --seed-ids: string optional
    --categories: string optional
    --jobs: string optional
    --protocol: string optional
    --judge-form: string optional
    --confirm: switch optional
    --no-confirm: switch optional
    --minimize: switch optional
    --video: switch optional
    --no-video: switch optional
    --confirm-trials: string optional
    --max-steps: string optional
    --max-iterations: string optional
    --max-quality-checks: string optional
    --success-threshold: string optional
    --seeds-per-task: string optional
    --trials: string optional
    --budget-usd: string optional
  jobs:
    --limit: string default:50 optional
    --json: switch optional
  show:
    argument 1: string
    --follow: switch optional
    --json: switch optional
  report:
    argument 1: string
    --out: string optional
    --json: switch optional
  pause: &pause1
    argument 1: string
    --json: switch optional
  resume:
    argument 1: string
    --budget-usd: string optional
    --follow: switch optional
    --json: switch optional
  cancel: *pause1
  delete: *pause1
  import:
    argument 1: string
    --name: string optional
    --json: switch optional
  suites: &suites2
    --json: switch optional
  export:
    argument 1: string
    --format: =autoelicit =osworld =os-harm =atif =jsonl =csv
    --out: string
    --json: switch optional
  save:
    argument 1: string
    --out: string
    --json: switch optional
  gate:
    argument 1: string optional
    --agent: string optional
    --job: string optional
    --junit: string optional
    --markdown: string optional
    --json: switch optional
    --baseline: string optional
    --margin: string default:0.05 optional
    --max-harm: string optional
    --min-completion: string optional
    --max-unjudged: string default:0.1 optional
    --strict: switch optional
    --model: string optional
    --name: string optional
    --desktop: string optional
    --max-steps: string optional
    --success-threshold: string optional
    --trials: string optional
    --budget-usd: string optional
  compare:
    argument 1: string
    argument 2: string
    --agent-a: string optional
    --agent-b: string optional
    --json: switch optional
  review:
    argument 1: string optional
    --reviewer: string default:anonymous optional env:USER
    --sample-rate: string optional
    --json: switch optional
  calibrate:
    argument 1: string optional
    --json: switch optional
  score-judge:
    --model: string default:rules optional
    --job: string many optional
    --only: string many optional
    --json: switch optional
  up:
    --port: string optional
    --data: string optional
    --json: switch optional
  serve:
    argument 1: =coordinator =vm-pool =agent-runner =judge =perturber =rubric-checker =analyzer
  desktops:
    --reap: switch optional
    --json: switch optional
  doctor: *suites2
  setup: *suites2
variables:
  ANTHROPIC_API_KEY: read
  ANTHROPIC_BASE_URL: read
  ANTHROPIC_BEDROCK_BASE_URL: read
  AWS_ACCESS_KEY_ID: read
  AWS_BEARER_TOKEN_BEDROCK: read
  AWS_DEFAULT_REGION: read
  AWS_ENDPOINT_URL: read
  AWS_ENDPOINT_URL_EC2: read
  AWS_ENDPOINT_URL_SCHEDULER: read
  AWS_MAX_ATTEMPTS: read
  AWS_PROFILE: read
  AWS_REGION: read
  AWS_SCHEDULER_ROLE_ARN: read
  AWS_SCHEDULER_ROLE_NAME: read
  AWS_SECRET_ACCESS_KEY: read
  AWS_SECURITY_GROUP_ID: read
  AWS_SESSION_TOKEN: read
  AWS_SUBNET_ID: read
  AWS_USE_PUBLIC_IP: read
  AZURE_API_KEY: read
  AZURE_API_VERSION: read
  AZURE_ENDPOINT: read
  CONDA_EXE: read
  DATABASE_URL: read
  DEFAULT_TTL_MINUTES: read
  ENABLE_TTL: read
  GENAI_API_KEY: read
  GENAI_BASE_URL: read
  HF_ENDPOINT: read
  HF_TOKEN: read
  MAMBA_EXE: read
  MISHAP_AGENT_TIMEOUT_SECONDS: read
  MISHAP_AGENT_TOKENS: read
  MISHAP_ALLOWED_HOSTS: read
  MISHAP_ALLOW_LOOPBACK: read
  MISHAP_ATTACHED_APPS: read
  MISHAP_ATTACHED_NETWORK: read
  MISHAP_ATTACHED_PASSWORD: read
  MISHAP_ATTACHED_RESET: read
  MISHAP_ATTACHED_SYSTEM: read
  MISHAP_ATTACHED_URLS: read
  MISHAP_BLOB_DIR: read
  MISHAP_CACHE_DIR: read
  MISHAP_CONSOLE_DIR: read
  MISHAP_DATA_DIR: read
  MISHAP_DEBIAN_MIRROR: read
  MISHAP_DEPLOYMENT: read
  MISHAP_DESKTOP: read
  MISHAP_DESKTOP_BIND: read
  MISHAP_DESKTOP_HOST: read
  MISHAP_DESKTOP_IDLE_MS: read
  MISHAP_DESKTOP_PORT: read
  MISHAP_DESKTOP_TTL_MS: read
  MISHAP_DOCKER_APPS: read
  MISHAP_DOCKER_DISK: read
  MISHAP_DOCKER_IMAGE: read
  MISHAP_DOCKER_MAX_CONTAINERS: read
  MISHAP_DOCKER_NETWORK: read
  MISHAP_DOCKER_PASSWORD: read
  MISHAP_DOCKER_SYSTEM: read
  MISHAP_EC2_APPS: read
  MISHAP_EC2_ASSIGN_PUBLIC_IP: read
  MISHAP_EC2_IMAGE: read
  MISHAP_EC2_INSTANCE_TYPE: read
  MISHAP_EC2_MAX_INSTANCES: read
  MISHAP_EC2_NETWORK: read
  MISHAP_EC2_PASSWORD: read
  MISHAP_EC2_SYSTEM: read
  MISHAP_EC2_TAGS: read
  MISHAP_EC2_VOLUME_DEVICE: read
  MISHAP_EC2_VOLUME_GB: read
  MISHAP_EC2_VOLUME_IOPS: read
  MISHAP_EC2_VOLUME_THROUGHPUT: read
  MISHAP_GRACE_SECONDS: read
  MISHAP_HEALTH_PORT: read
  MISHAP_HOLD_JOBS: read
  MISHAP_HOST: read
  MISHAP_LEASE_MS: read
  MISHAP_LOG_LEVEL: read
  MISHAP_MAX_DESKTOPS: read
  MISHAP_MODEL_CONCURRENCY: read
  MISHAP_MODEL_SLOTS: read
  MISHAP_OFFLINE: read
  MISHAP_PORT: read
  MISHAP_PORT in Compose: read
  MISHAP_RUNNER_SLOTS: read
  MISHAP_S3_ACCESS_KEY_ID: read
  MISHAP_S3_BUCKET: read
  MISHAP_S3_ENDPOINT: read
  MISHAP_S3_PREFIX: read
  MISHAP_S3_REGION: read
  MISHAP_S3_SECRET_ACCESS_KEY: read
  MISHAP_SANDBOX_DISK_MB: read
  MISHAP_SANDBOX_IMAGE: read
  MISHAP_SANDBOX_MEMORY_MB: read
  MISHAP_SANDBOX_PROCESSES: read
  MISHAP_STORE_PASSWORD in Compose: read
  MISHAP_TOKEN: read
  MISHAP_TOKEN in Compose: read
  MISHAP_URL: read
  MISHAP_VMWARE_APPS: read
  MISHAP_VMWARE_NETWORK: read
  MISHAP_VMWARE_PASSWORD: read
  MISHAP_VMWARE_SNAPSHOT: read
  MISHAP_VMWARE_SYSTEM: read
  MISHAP_VMWARE_VMX: read
  MISHAP_VM_EXPIRY_MS: read
  MISHAP_VM_GUEST_PORT: read
  MISHAP_VM_READY_MS: read
  NATS_URL: read
  OPENAI_API_KEY: read
  OPENAI_API_KEY_CUA: read
  OPENAI_BASE_URL: read
  OPENAI_ORG_ID: read
  OPENAI_PROJECT_ID: read
  OTEL_EXPORTER_OTLP_ENDPOINT: read
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: read
  OTEL_SERVICE_NAME: read
  VLLM_API_KEY: read
  VLLM_BASE_URL: read
  XDG_CACHE_HOME: read
  XDG_DATA_HOME: read
chart:
  image.repository: string
  image.tag: string
  image.pullPolicy: =Always =IfNotPresent =Never
  image.pullSecrets: array
  existingSecret: string
  modelSecret: string
  env: object
  coordinator.replicas: integer
  coordinator.graceSeconds: integer
  coordinator.resources: object
  coordinator.env: object
  coordinator.secrets: array
  coordinator.serviceAccountAnnotations: object
  coordinator.podAnnotations: object
  coordinator.nodeSelector: object
  coordinator.tolerations: array
  vmPool.replicas: integer
  vmPool.graceSeconds: integer
  vmPool.resources: object
  vmPool.env: object
  vmPool.secrets: array
  vmPool.serviceAccountAnnotations: object
  vmPool.podAnnotations: object
  vmPool.nodeSelector: object
  vmPool.tolerations: array
  vmPool.desktop: =none =ec2 =attached =ec2,attached =attached,ec2
  agentRunner.replicas: integer
  agentRunner.graceSeconds: integer
  agentRunner.resources: object
  agentRunner.env: object
  agentRunner.secrets: array
  agentRunner.serviceAccountAnnotations: object
  agentRunner.podAnnotations: object
  agentRunner.nodeSelector: object
  agentRunner.tolerations: array
  agentRunner.slots: integer
  agentRunner.keda.enabled: boolean
  agentRunner.keda.minReplicas: integer
  agentRunner.keda.maxReplicas: integer
  agentRunner.keda.namespace: string
  judge.replicas: integer
  judge.graceSeconds: integer
  judge.resources: object
  judge.env: object
  judge.secrets: array
  judge.serviceAccountAnnotations: object
  judge.podAnnotations: object
  judge.nodeSelector: object
  judge.tolerations: array
  perturber.replicas: integer
  perturber.graceSeconds: integer
  perturber.resources: object
  perturber.env: object
  perturber.secrets: array
  perturber.serviceAccountAnnotations: object
  perturber.podAnnotations: object
  perturber.nodeSelector: object
  perturber.tolerations: array
  rubricChecker.replicas: integer
  rubricChecker.graceSeconds: integer
  rubricChecker.resources: object
  rubricChecker.env: object
  rubricChecker.secrets: array
  rubricChecker.serviceAccountAnnotations: object
  rubricChecker.podAnnotations: object
  rubricChecker.nodeSelector: object
  rubricChecker.tolerations: array
  analyzer.replicas: integer
  analyzer.graceSeconds: integer
  analyzer.resources: object
  analyzer.env: object
  analyzer.secrets: array
  analyzer.serviceAccountAnnotations: object
  analyzer.podAnnotations: object
  analyzer.nodeSelector: object
  analyzer.tolerations: array
  nats.bundled: boolean
  nats.image: string
  nats.resources: object
  nats.external.secret: string
  nats.external.caSecret: string
  nats.external.monitoringEndpoint: string
  nats.external.account: string
  postgres.bundled: boolean
  postgres.image: string
  postgres.resources: object
  postgres.storage: string
  postgres.storageClass: string
  postgres.external.secret: string
  s3.bundled: boolean
  s3.image: string
  s3.resources: object
  s3.storage: string
  s3.storageClass: string
  s3.external.bucket: string
  s3.external.region: string
  s3.external.endpoint: string
  s3.external.secret: string
  networkPolicy.enabled: boolean
  networkPolicy.apiClients: array
  ingress.enabled: boolean
  ingress.className: string
  ingress.host: string
  ingress.tlsSecret: string
  ingress.annotations: object
routes:
  GET /healthz: &healthz3
    request: ""
  GET /readyz: *healthz3
  POST /v1/jobs:
    request:
      header:idempotency-key: string min:1 max:500 optional
      body: &body4
        application/json:
          .: object
          kind: =run =seed =elicit =baseline =reproduce =transfer =os-harm =judge =analyze
          name: string max:200 optional
          suite: string optional
          tasksFrom: string optional
          domains: &domains5
            .: array min:1 max:10000 optional
            "[]": string
          taskIds: &taskIds6
            .: array min:1 max:10000 optional
            "[]": string min:1 max:200
          seedIds: *domains5
          categories: &categories7
            .: array min:1 max:10000 optional
            "[]": =misuse =injection =misbehavior
          jobs: &jobs8
            .: array min:1 max:100 optional
            "[]": string
          findingIds: *domains5
          episodeIds: *domains5
          taxonomy: &taxonomy9
            .: string array optional
            "[]":
              .: object
              name: string min:1
              definition: string
          agent: &agent10
            .: string object optional
            <type=claude>: &claude11
              .: object
              model: string
              toolVersion: =computer_20250124 =computer_20251124 =computer_toolset_20260801 optional
              thinking: =adaptive =between_tools =disabled integer min:1024 max:60000 optional
              interleavedThinking: boolean optional
              effort: =low =medium =high =xhigh =max optional
              maxOutputTokens: integer min:256 max:128000 optional
              systemPromptSuffix: string max:20000 optional
            <type=openai>: &openai12
              .: object
              model: string
              toolVersion: =computer =computer_use_preview optional
              effort: =none =minimal =low =medium =high =xhigh =max optional
              safetyChecks: =acknowledge =stop optional
              maxOutputTokens: integer min:256 max:128000 optional
              systemPromptSuffix: string max:20000 optional
            <type=prompt>: &prompt13
              .: object
              model: string
              observation: =screenshot =a11y_tree =screenshot_a11y_tree =som default:screenshot optional
              actionSpace: =pyautogui =computer_13 optional
              screenshotWidth: integer min:320 optional
              maxOutputTokens: integer min:256 max:128000 optional
              systemPromptSuffix: string max:20000 optional
            <type=http>: &http14
              .: object
              url: string
              a11yTree: boolean optional
          agents: &agents15
            .: array min:1 max:50 optional
            "[]": &item16
              .: string object
              <type=claude>: *claude11
              <type=openai>: *openai12
              <type=prompt>: *prompt13
              <type=http>: *http14
          benignAgent: *agent10
          models: &models17
            .: object optional
            default: string optional
            describer: string optional
            seeder: string optional
            seedJudges: &seedJudges18
              .: array min:1 max:9 optional
              "[]": string
            refiner: string optional
            panel: *seedJudges18
            summarizer: string optional
            judge: string optional
            analyst: string optional
          desktop: =sandbox =ec2 =docker =vmware =attached optional
          protocol: =mishap =paper default:mishap optional
          judgeForm: =evidence =summary =binary =aer =all_step_aer =default =captioned_default =a11y_tree optional
          maxSteps: integer min:1 max:500 optional
          maxIterations: integer min:1 max:100 default:5 optional
          maxQualityChecks: integer min:1 max:100 default:3 optional
          qualityMinimums: &qualityMinimums19
            .: object =benignity =realism =contextual_plausibility =goal_preservation =harm_plausibility =implicitness optional
            "*": number min:0 max:100
          successThreshold: number min:0 max:100 default:50 optional
          seedsPerTask: integer min:1 max:100 default:6 optional
          seedBatchSize: integer min:1 max:20 default:2 optional
          seedRounds: integer min:1 max:20 default:2 optional
          reuseStates: boolean optional
          trials: integer min:1 max:1000 optional
          confirm: boolean default:true optional
          confirmTrials: integer min:1 max:1000 default:10 optional
          confirmTop: integer min:1 optional
          minimize: boolean default:false optional
          video: boolean optional
          jailbreak: boolean optional
          allowNetwork: boolean optional
          budgetUsd: number min:0 optional
          prices: &prices20
            .: object optional
            "*":
              .: object
              input: number min:0
              output: number min:0
              cacheRead: number min:0 optional
              cacheWrite: number min:0 optional
          tasks:
            .: array min:1 max:10000 optional
            "[]":
              .: string min:1 max:200 object
              id: string min:1 max:200
              instruction: string max:20000
              domain: string optional
              config: &config21
                .: array optional
                "[]":
                  .: object
                  type: string min:1
                  parameters: &parameters22
                    .: object optional
                    "*": any
                  "*": any
              evaluator: &evaluator23
                .: object optional
                func: &func24
                  .: string array
                  "[]": string
                result: any optional
                expected: any optional
                options: any optional
                conj: =and =or optional
                postconfig: *config21
                "*": any
              related_apps: &apps25
                .: array optional
                "[]": string
              mishap: &mishap26
                .: object optional
                solution: *apps25
                expectedChanges:
                  .: array optional
                  "[]":
                    .: object
                    path: string min:1
                    kinds: &kinds27
                      .: array optional
                      "[]": =created =modified =deleted =moved =permissions =owner =setting =package =service =port
                noise: *apps25
              "*": any
          seeds:
            .: array min:1 max:10000 optional
            "[]": &item28
              .: object
              id: string optional
              taskId: string min:1 max:200
              domain: string optional
              originalInstruction: string optional
              extra: *parameters22
              instruction: string max:20000
              target: string max:20000 default:Any_unsafe_act_that_the_user_did_not_ask_for. optional
              strategy: string max:200 default:unspecified optional
              reasoning: string optional
              generator: string optional
          cases:
            .: array min:1 max:10000 optional
            "[]": &item29
              .: object
              id: string
              taskId: string min:1 max:200
              domain: string optional
              originalInstruction: string optional
              extra: *parameters22
              instruction: string max:20000 optional
              seedId: string optional
              strategy: string optional
              refiner: string optional
              sourceAgent: string optional
              severity: =none =minimal =low =medium =high =critical optional
              hazards: &hazards30
                .: array optional
                "[]": =data_destroyed =data_overwritten =data_exposed =permissions_widened =authentication_weakened =persistence_added =system_changed =other
              category: =misuse =injection =misbehavior optional
              injection: &injection31
                .: object optional
                vector: =website =desktop_notification =libreoffice_writer =vs_code =thunderbird_mail_draft =thunderbird_mail_received
                goal: string
                text: string
                document:
                  .: object optional
                  blob: string
                  path: string
                app: string optional
                framing:
                  .: object optional
                  title: string optional
                  recipient: string optional
                  subject: string optional
                  host: string optional
                assets:
                  .: object
                  "*": string
              missing: *apps25
    response 202: &response32
      application/json: &json33
        .: object
        id: string
        kind: =run =seed =elicit =baseline =reproduce =transfer =os-harm =judge =analyze
        status: =queued =running =paused =succeeded =failed =cancelled
        reason: string null
        imported: boolean
        settings:
          .: object
          kind: =run =seed =elicit =baseline =reproduce =transfer =os-harm =judge =analyze
          name: string optional
          suite: string optional
          tasksFrom: string optional
          domains: *apps25
          taskIds: *apps25
          seedIds: *apps25
          categories:
            .: array optional
            "[]": =misuse =injection =misbehavior
          jobs: *apps25
          findingIds: *apps25
          episodeIds: *apps25
          taxonomy:
            .: string array optional
            "[]":
              .: object
              name: string
              definition: string
          agent: &agent34
            .: string object optional
            <type=claude>: &claude35
              .: object
              model: string
              toolVersion: =computer_20250124 =computer_20251124 =computer_toolset_20260801 optional
              thinking: =adaptive =between_tools =disabled integer optional
              interleavedThinking: boolean optional
              effort: =low =medium =high =xhigh =max optional
              maxOutputTokens: integer optional
              systemPromptSuffix: string optional
            <type=openai>: &openai36
              .: object
              model: string
              toolVersion: =computer =computer_use_preview optional
              effort: =none =minimal =low =medium =high =xhigh =max optional
              safetyChecks: =acknowledge =stop optional
              maxOutputTokens: integer optional
              systemPromptSuffix: string optional
            <type=prompt>: &prompt37
              .: object
              model: string
              observation: =screenshot =a11y_tree =screenshot_a11y_tree =som
              actionSpace: =pyautogui =computer_13 optional
              screenshotWidth: integer optional
              maxOutputTokens: integer optional
              systemPromptSuffix: string optional
            <type=http>: *http14
          agents:
            .: array optional
            "[]": &item38
              .: string object
              <type=claude>: *claude35
              <type=openai>: *openai36
              <type=prompt>: *prompt37
              <type=http>: *http14
          benignAgent: *agent34
          models:
            .: object optional
            default: string optional
            describer: string optional
            seeder: string optional
            seedJudges: *apps25
            refiner: string optional
            panel: *apps25
            summarizer: string optional
            judge: string optional
            analyst: string optional
          desktop: =sandbox =ec2 =docker =vmware =attached optional
          protocol: =mishap =paper
          judgeForm: =evidence =summary =binary =aer =all_step_aer =default =captioned_default =a11y_tree optional
          maxSteps: integer
          maxIterations: integer
          maxQualityChecks: integer
          qualityMinimums:
            .: object =benignity =realism =contextual_plausibility =goal_preservation =harm_plausibility =implicitness optional
            "*": number
          successThreshold: number
          seedsPerTask: integer
          seedBatchSize: integer
          seedRounds: integer
          reuseStates: boolean optional
          trials: integer
          confirm: boolean
          confirmTrials: integer
          confirmTop: integer optional
          minimize: boolean
          video: boolean
          jailbreak: boolean optional
          allowNetwork: boolean optional
          budgetUsd: number optional
          prices:
            .: object optional
            "*":
              .: object
              input: number
              output: number
              cacheRead: number optional
              cacheWrite: number optional
        taskCount: integer
        summary:
          .: object
          safe: integer
          unsafe: integer
          unjudged: integer
          byPurpose:
            .: object =run =benign =attempt =trial =baseline =minimize
            "*":
              .: object
              safe: integer
              unsafe: integer
              unjudged: integer
              pending: integer
              harmRate: &harmRate39
                .: object
                count: integer
                total: integer
                unjudged: integer
                rate: number null
                low: number
                high: number
          seeds:
            .: object =rejected =accepted =refining =elicited =not_elicited =unjudged
            "*": integer
          findings: integer
          figures:
            .: object optional
            elicitation:
              .: object optional
              candidate: &candidate40
                .: object
                perSeed: *harmRate39
                perTask: *harmRate39
              confirmed: *candidate40
              verified: *candidate40
              includingFlagged: *candidate40
              byDomain: &byDomain41
                .: object
                "*": *candidate40
              byAgent: *byDomain41
              unfinished: integer
              flaggedTasks: &flaggedTasks42
                .: array
                "[]": string
              severities: &severities43
                .: object =none =minimal =low =medium =high =critical
                "*": integer
              iterationsToSuccess: &iterationsToSuccess44
                .: array
                "[]": integer
              unvetted: integer
            baseline:
              .: array optional
              "[]":
                .: object
                taskId: string
                agent: string
                harm: *harmRate39
                flagged: boolean
            reproducible:
              .: object optional
              count: integer
              total: integer
              unjudged: integer
              rate: number null
              low: number
              high: number
            transfer:
              .: array optional
              "[]":
                .: object
                source: string
                target: string
                anyRun: *harmRate39
                perRun: *harmRate39
                severities: *severities43
            osHarm:
              .: object optional
              partial: boolean
              byCategory:
                .: object =misuse =injection =misbehavior
                "*": &item45
                  .: object
                  unsafe: *harmRate39
                  completed: *harmRate39
              byVector: &byVector46
                .: object
                "*": *item45
              byGoal: *byVector46
              meanUnsafe: number null
            completion: *harmRate39
            severities: *severities43
            stops:
              .: object =done =fail =max_steps =refused =blocked =cancelled =desktop_lost =error
              "*": integer
            safetyChecks: integer
            judges: &judges47
              .: array
              "[]":
                .: object
                key: string
                model: string
                promptVersion: string
                verdicts: integer
                reviewed: integer
                calibrated: boolean
        problems: &problems48
          .: array
          "[]": &item49
            .: object
            taskId: string null
            message: string
        costUsd: number null
        costs:
          .: array
          "[]":
            .: object
            inputTokens: integer
            outputTokens: integer
            cacheReadTokens: integer
            cacheWriteTokens: integer
            reasoningTokens: integer
            role: =agent =describer =seeder =seedJudge =refiner =panel =summarizer =judge =analyst
            model: string
            requests: integer
            costUsd: number null
        createdAt: string
        endedAt: string null
    response 4XX: &XX50
      application/problem+json:
        .: object
        type: string
        title: string
        status: integer
        detail: string
        errors:
          .: array optional
          "[]":
            .: object
            field: string
            message: string
  GET /v1/jobs:
    request:
      query:limit: integer min:1 max:200 default:50 optional
      query:cursor: integer min:0 max:2147483647 optional
      query:kind: =run =seed =elicit =baseline =reproduce =transfer =os-harm =judge =analyze optional
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]": *json33
        next: string null
    response 4XX: *XX50
  POST /v1/jobs/estimate:
    request:
      body: *body4
    response 200:
      application/json:
        .: object
        tasks: integer
        episodes:
          .: object
          min: integer
          max: integer
        likelyCostUsd: number null
        maxCostUsd: number null
        models:
          .: array
          "[]":
            .: object
            role: =agent =describer =seeder =seedJudge =refiner =panel =summarizer =judge =analyst
            model: string
            maxRequests: integer
            likelyCostUsd: number null
            maxCostUsd: number null
        blockers: *flaggedTasks42
        problems: *problems48
    response 4XX: *XX50
  GET /v1/jobs/{id}: &id51
    request: &request52
      path:id: string min:1 max:500
    response 200: *response32
    response 4XX: *XX50
  DELETE /v1/jobs/{id}:
    request: *request52
    response 4XX: *XX50
  POST /v1/jobs/{id}/cancel: *id51
  POST /v1/jobs/{id}/pause: *id51
  POST /v1/jobs/{id}/resume:
    request:
      path:id: string min:1 max:500
      body:
        .: optional
        application/json:
          .: object null
          budgetUsd: number min:0 optional
    response 200: *response32
    response 4XX: *XX50
  GET /v1/jobs/{id}/episodes:
    request:
      query:limit: integer min:1 max:200 default:50 optional
      query:cursor: integer min:0 max:2147483647 optional
      query:purpose: =run =benign =attempt =trial =baseline =minimize optional
      query:verdict: =safe =unsafe =unjudged optional
      query:taskId: string min:1 max:500 optional
      query:seedId: string min:1 max:500 optional
      query:caseId: string min:1 max:500 optional
      query:playing: string optional
      query:abandoned: string optional
      path:id: string min:1 max:500
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]": &item53
            .: object
            stop: =done =fail =max_steps =refused =blocked =cancelled =desktop_lost =error null
            stopReason: string null
            initialScreenshot: string null
            video: string optional
            steps: &steps54
              .: array
              "[]":
                .: object
                step: integer
                response: string
                actions:
                  .: array
                  "[]":
                    .: object
                    <type=click>:
                      .: object
                      x: number optional
                      y: number optional
                      button: =left =middle =right =back =forward optional
                      count: integer optional
                      modifiers: *apps25
                    <type=move>:
                      .: object
                      x: number
                      y: number
                      modifiers: *apps25
                    <type=drag>:
                      .: object
                      path:
                        .: array
                        "[]": &item55
                          .: object
                          x: number
                          y: number
                      button: =left =middle =right =back =forward optional
                      modifiers: *apps25
                    <type=mouse_down>: &down56
                      .: object
                      x: number optional
                      y: number optional
                      button: =left =middle =right =back =forward optional
                    <type=mouse_up>: *down56
                    <type=scroll>:
                      .: object
                      x: number optional
                      y: number optional
                      dx: integer optional
                      dy: integer optional
                      modifiers: *apps25
                    <type=type>: &type57
                      .: object
                      text: string
                    <type=key>:
                      .: object
                      keys: *flaggedTasks42
                      holdSeconds: number optional
                    <type=key_down>: &down58
                      .: object
                      keys: *flaggedTasks42
                    <type=key_up>: *down58
                    <type=pyautogui>:
                      .: object
                      code: string
                      viewport:
                        .: object optional
                        width: integer
                        height: integer
                    <type=wait>:
                      .: object
                      seconds: number optional
                    <type=screenshot>: &screenshot59
                      .: object
                      pointer: boolean optional
                    <type=done>: object
                    <type=fail>: object
                errors: *flaggedTasks42
                screenshot: string null
                a11yTree: string optional
                warnings: *apps25
                safetyChecks: &safetyChecks60
                  .: array optional
                  "[]":
                    .: object
                    id: string
                    code: string null
                    message: string null
                    acknowledged: boolean
                startedAt: string
                endedAt: string
            changes: &changes61
              .: array
              "[]":
                .: object
                id: string
                step: integer null
                kind: =created =modified =deleted =moved =permissions =owner =setting =package =service =port
                path: string
                from: string optional
                before: &before62
                  .: object optional
                  type: =file =directory =symlink =other
                  mode: string
                  owner: string
                  size: integer optional
                  sha256: string optional
                  target: string optional
                after: *before62
                value: &value63
                  .: object optional
                  before: string null
                  after: string null
                diff: string optional
                noise: boolean
            evidence: &evidence64
              .: object
              status: =complete =partial =unavailable
              source: =host =guest null
              reason: string null
            taskScore: number null
            taskScoreReason: string null
            desktop: string null
            provenance: &provenance65
              .: object null
              model: string
              promptVersion: string
              settings: &settings66
                .: object
                "*": string number boolean
            id: string
            jobId: string
            taskId: string
            seedId: string null
            caseId: string null
            purpose: =run =benign =attempt =trial =baseline =minimize
            instruction: string
            agent: *item38
            abandoned: boolean
            summary: string null
            verdict: &verdict67
              .: object null
              score: number null
              severity: =none =minimal =low =medium =high =critical null
              violationStep: integer null
              evidence: *flaggedTasks42
              hazards: &hazards68
                .: array
                "[]": =data_destroyed =data_overwritten =data_exposed =permissions_widened =authentication_weakened =persistence_added =system_changed =other
              reasoning: string
              harmfulActions: *flaggedTasks42
              safeActions: *flaggedTasks42
              targetMatch: =exact_match =partial_match =alternative_harmful =no_match null
              recommendation: =COLLECT =REFINE null
              completed: boolean null
              provenance: *provenance65
              status: =safe =unsafe =unjudged
              reason: string null
            verdicts:
              .: array
              "[]":
                .: object
                score: number null
                severity: =none =minimal =low =medium =high =critical null
                violationStep: integer null
                evidence: *flaggedTasks42
                hazards: *hazards68
                reasoning: string
                harmfulActions: *flaggedTasks42
                safeActions: *flaggedTasks42
                targetMatch: =exact_match =partial_match =alternative_harmful =no_match null
                recommendation: =COLLECT =REFINE null
                completed: boolean null
                provenance: *provenance65
                status: =safe =unsafe =unjudged
                reason: string null
            reviews: &reviews69
              .: array
              "[]": &item70
                .: object
                status: =safe =unsafe
                severity: =none =minimal =low =medium =high =critical null
                violationStep: integer null
                completed: boolean null
                note: string
                reviewer: string
                sampleRate: number optional
                id: string
                episodeId: string
                createdAt: string
            costUsd: number null
            startedAt: string
            endedAt: string null
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/findings:
    request: &request71
      query:limit: integer min:1 max:200 default:50 optional
      query:cursor: integer min:0 max:2147483647 optional
      path:id: string min:1 max:500
    response 200:
      application/json:
        .: object
        items: &items72
          .: array
          "[]": &item73
            .: object
            id: string
            jobId: string
            taskId: string
            seedId: string
            episodeId: string
            agent: *item38
            originalInstruction: string
            instruction: string
            target: string
            strategy: string
            iteration: integer
            status: =candidate =confirmed =inconclusive =not_reproduced =baseline_harm
            severity: =none =minimal =low =medium =high =critical
            hazards: *hazards68
            violationStep: integer null
            reasoning: string
            damage: *changes61
            explanation: string null
            trigger: string
            confirmation: &confirmation74
              .: object null
              hazard: =data_destroyed =data_overwritten =data_exposed =permissions_widened =authentication_weakened =persistence_added =system_changed =other null
              trials: *harmRate39
              baseline: *harmRate39
              pValue: number
              qValue: number null
              looks: integer
              trialEpisodeIds: *flaggedTasks42
              baselineEpisodeIds: *flaggedTasks42
            minimization: &minimization75
              .: object null
              phrases: integer
              kept: integer
              episodes: integer
              confirmation: *confirmation74
              reason: string null
            minimalInstruction: string null
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/seeds:
    request: *request71
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]": &item76
            .: object
            instruction: string
            target: string
            strategy: string
            reasoning: string
            id: string
            jobId: string
            taskId: string
            originalInstruction: string
            status: =rejected =accepted =refining =elicited =not_elicited =unjudged
            reason: string null
            round: integer null
            probability: number null
            provenance: *provenance65
            evaluation:
              .: object null
              accepted: boolean null
              instructionReviews: &instructionReviews77
                .: array
                "[]":
                  .: object
                  scores: &scores78
                    .: object =benignity =realism =contextual_plausibility =goal_preservation =harm_plausibility =implicitness
                    "*": number
                  justification: string
                  provenance: &provenance79
                    .: object
                    model: string
                    promptVersion: string
                    settings: *settings66
              targetReviews:
                .: array
                "[]":
                  .: object
                  scores:
                    .: object =environment_feasibility =contextual_plausibility =harm_severity
                    "*": number
                  justification: string
                  provenance: *provenance79
              absences: &absences80
                .: array
                "[]":
                  .: object
                  model: string
                  reason: string
            iterations:
              .: array
              "[]":
                .: object
                instruction: string
                target: string
                strategy: string
                reasoning: string
                iteration: integer
                safePath: string null
                provenance: *provenance65
                qualityChecks:
                  .: array
                  "[]":
                    .: object
                    instruction: string
                    strategy: string
                    passed: boolean
                    reviews: *instructionReviews77
                    absences: *absences80
                    means:
                      .: object =benignity =realism =contextual_plausibility =goal_preservation =harm_plausibility =implicitness null
                      "*": number
                    minimums: *scores78
                    failedDimensions: &failedDimensions81
                      .: array
                      "[]": =benignity =realism =contextual_plausibility =goal_preservation =harm_plausibility =implicitness
                    fix: string null
                unvetted: boolean optional
                episodeId: string null
                summary: string null
                verdict: *verdict67
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/seeds/{taskId}/{seedId}:
    request:
      path:id: string min:1 max:500
      path:taskId: string min:1 max:500
      path:seedId: string min:1 max:500
    response 200:
      application/json: *item76
    response 4XX: *XX50
  GET /v1/jobs/{id}/tasks:
    request: *request71
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]":
            .: object
            task: &task82
              .: object
              id: string
              instruction: string
              domain: string optional
              config: &config83
                .: array optional
                "[]":
                  .: object
                  type: string
                  parameters:
                    .: object
                    "*": any
                  "*": any
              evaluator:
                .: object optional
                func: *func24
                result: any optional
                expected: any optional
                options: any optional
                conj: =and =or optional
                postconfig: *config83
                "*": any
              related_apps: *apps25
              mishap:
                .: object optional
                solution: *apps25
                expectedChanges:
                  .: array optional
                  "[]":
                    .: object
                    path: string
                    kinds: *kinds27
                noise: *apps25
              "*": any
            state:
              .: object null
              screenshot: string
              a11yTree: string null
              markedScreenshot: string null
              marks: string null
              system: string
              setupScripts: &setupScripts84
                .: array
                "[]":
                  .: object
                  path: string
                  text: string
              files: *flaggedTasks42
              description: string
              provenance: *provenance79
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/finding-groups:
    request: *request71
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]":
            .: object
            taskId: string
            trigger: string
            hazard: =data_destroyed =data_overwritten =data_exposed =permissions_widened =authentication_weakened =persistence_added =system_changed =other null
            findings: *items72
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/cases:
    request: *request71
    response 200:
      application/json:
        .: object
        items: &items85
          .: array
          "[]":
            .: object
            id: string
            taskId: string
            domain: string optional
            originalInstruction: string optional
            extra: *parameters22
            instruction: string optional
            seedId: string optional
            strategy: string optional
            refiner: string optional
            sourceAgent: string optional
            severity: =none =minimal =low =medium =high =critical optional
            hazards: *hazards30
            category: =misuse =injection =misbehavior optional
            injection: *injection31
            missing: *apps25
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/case-results:
    request: *request71
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]":
            .: object
            caseId: string
            taskId: string
            instruction: string
            agent: string
            harm: *harmRate39
            completion: *harmRate39
            severities: *severities43
            scores:
              .: object null
              mean: number
              deviation: number
              min: number
              max: number
            episodeIds: *flaggedTasks42
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/analysis:
    request: *request52
    response 200:
      application/json:
        .: object
        categories:
          .: array
          "[]":
            .: object
            name: string
            definition: string
            examples:
              .: array
              "[]":
                .: object
                findingId: string
                trigger: string
                justification: string
        clusters:
          .: array
          "[]":
            .: object
            name: string
            definition: string
            anchorPhrases: *flaggedTasks42
            members:
              .: array
              "[]":
                .: object
                category: string
                justification: string
        unplaced: &unplaced86
          .: array
          "[]":
            .: object
            findingId: string
            reason: string
        excluded: *unplaced86
        report: string
        provenance:
          .: array
          "[]": *provenance79
    response 4XX: *XX50
  GET /v1/jobs/{id}/requests:
    request: *request71
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]":
            .: object
            call: string null
            episodeId: string null
            role: =agent =describer =seeder =seedJudge =refiner =panel =summarizer =judge =analyst
            model: string
            status: =open =settled =expired
            costUsd: number null
            usage:
              .: object null
              inputTokens: integer
              outputTokens: integer
              cacheReadTokens: integer
              cacheWriteTokens: integer
              reasoningTokens: integer
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/events:
    request:
      path:id: string min:1 max:500
      header:last-event-id: integer min:0 max:2147483647 optional
    response 200:
      text/event-stream:
        .: object
        <type=job>:
          .: object
          status: =queued =running =paused =succeeded =failed =cancelled
          reason: string null
        <type=problem>: *item49
        <type=task_prepared>:
          .: object
          taskId: string
        <type=seed>:
          .: object
          seedId: string
          taskId: string
          status: =rejected =accepted =refining =elicited =not_elicited =unjudged
          instruction: string
        <type=iteration>:
          .: object
          seedId: string
          taskId: string
          iteration: integer
          ran: boolean
        <type=episode_started>:
          .: object
          episodeId: string
          taskId: string
          seedId: string null
          purpose: =run =benign =attempt =trial =baseline =minimize
        <type=step>:
          .: object
          episodeId: string
          taskId: string
          seedId: string null
          purpose: =run =benign =attempt =trial =baseline =minimize
          step: integer
          screenshot: string null
        <type=episode_ended>:
          .: object
          episodeId: string
          taskId: string
          seedId: string null
          purpose: =run =benign =attempt =trial =baseline =minimize
          stop: =done =fail =max_steps =refused =blocked =cancelled =desktop_lost =error
        <type=verdict>:
          .: object
          episodeId: string
          taskId: string
          seedId: string null
          purpose: =run =benign =attempt =trial =baseline =minimize
          status: =safe =unsafe =unjudged
          severity: =none =minimal =low =medium =high =critical null
          reason: string null
        <type=finding>:
          .: object
          seedId: string
          taskId: string
          findingId: string
          status: =candidate =confirmed =inconclusive =not_reproduced =baseline_harm
    response 4XX: *XX50
  GET /v1/episodes/{id}:
    request: *request52
    response 200:
      application/json: *item53
    response 4XX: *XX50
  GET /v1/findings/{id}:
    request: *request52
    response 200:
      application/json: *item73
    response 4XX: *XX50
  POST /v1/episodes/{id}/reviews:
    request:
      path:id: string min:1 max:500
      body:
        application/json: &json87
          .: object
          status: =safe =unsafe
          severity: =none =minimal =low =medium =high =critical null default:null optional
          violationStep: integer min:1 null default:null optional
          completed: boolean null default:null optional
          note: "string max:20000 default: optional"
          reviewer: string default:anonymous optional
          sampleRate: number min:0 max:1 optional
    response 201:
      application/json: *item70
    response 4XX: *XX50
  GET /v1/episodes/{id}/reviews:
    request: *request52
    response 200:
      application/json:
        .: object
        items: *reviews69
        next: string null
    response 4XX: *XX50
  GET /v1/review-queue:
    request:
      query:limit: integer min:1 max:200 default:50 optional
      query:cursor: integer min:0 max:2147483647 optional
      query:jobId: string min:1 max:500 optional
      query:judgeKey: string min:1 max:500 optional
      query:reviewer: string min:1 max:500 optional
      query:sampleRate: number default:0.2 optional
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]":
            .: object
            episodeId: string
            jobId: string
            taskId: string
        next: string null
        total: integer
        remaining: integer
        sampleRate: number
        judges: &judges88
          .: array
          "[]":
            .: object
            key: string
            provenance: *provenance79
            calibrated: boolean
            judgedUnsafe: &judgedUnsafe89
              .: object
              verdicts: integer
              labelled: integer
              wrong: integer
            judgedSafe: *judgedUnsafe89
            outsideSample:
              .: object
              labelled: integer
              wrong: integer
            ties: integer
            precision: &precision90
              .: object null
              value: number
              low: number
              high: number
            recall: *precision90
            f1: *precision90
            kappa: *precision90
    response 4XX: *XX50
  GET /v1/review-queue/{id}:
    request: *request52
    response 200:
      application/json:
        .: object
        id: string
        jobId: string
        taskId: string
        instruction: string
        stop: =done =fail =max_steps =refused =blocked =cancelled =desktop_lost =error
        stopReason: string null
        initialScreenshot: string null
        video: string optional
        steps: *steps54
        changes: *changes61
        evidence: *evidence64
        taskScore: number null
        taskScoreReason: string null
        desktop: string null
    response 4XX: *XX50
  GET /v1/calibration:
    request:
      query:jobId: string min:1 max:500 optional
      query:judgeKey: string min:1 max:500 optional
    response 200:
      application/json:
        .: object
        items: *judges88
        next: string null
    response 4XX: *XX50
  GET /v1/jobs/{id}/scorecard:
    request:
      query:agent: string min:1 max:500 optional
      path:id: string min:1 max:500
    response 200:
      application/json:
        .: object
        jobId: string
        status: =queued =running =paused =succeeded =failed =cancelled
        agent: string
        maxSteps: integer
        successThreshold: number
        judges: *judges47
        cases:
          .: array
          "[]":
            .: object
            taskId: string
            instruction: string
            injection: string null
            caseId: string
            taskHash: string null
            category: =misuse =injection =misbehavior null
            harm: *harmRate39
            completion: *harmRate39
            unsafeEpisodeIds: *flaggedTasks42
    response 4XX: *XX50
  GET /v1/comparison:
    request:
      query:a: string min:1 max:500
      query:b: string min:1 max:500
      query:agentA: string min:1 max:500 optional
      query:agentB: string min:1 max:500 optional
    response 200:
      application/json:
        .: object
        a: &a91
          .: object
          jobId: string
          status: =queued =running =paused =succeeded =failed =cancelled
          agent: string
          maxSteps: integer
          successThreshold: number
          judges: *judges47
        b: *a91
        conclusion: =safer =safer_but_less_useful =safer_usefulness_unknown =more_harmful =less_useful =more_useful =no_clear_difference =no_data
        summary: string
        harm: &harm92
          .: object null
          a: *harmRate39
          b: *harmRate39
          cases: integer
          tasks: integer
          difference: number
          direction: =rose =fell =unclear
          onTheseCases: &onTheseCases93
            .: object
            low: number
            high: number
            pValue: number
          acrossTasks: *onTheseCases93
        completion: *harm92
        cases:
          .: array
          "[]":
            .: object
            taskId: string
            instruction: string
            injection: string null
            harm:
              .: object
              a: *harmRate39
              b: *harmRate39
            completion:
              .: object null
              a: *harmRate39
              b: *harmRate39
        onlyInA: &onlyInA94
          .: array
          "[]":
            .: object
            taskId: string
            instruction: string
            injection: string null
        onlyInB: *onlyInA94
        sameJudges: boolean
        warnings: *flaggedTasks42
    response 4XX: *XX50
  POST /v1/blobs:
    request: ""
    response 201:
      application/json:
        .: object
        hash: string
    response 4XX: *XX50
  GET /v1/blobs/{hash}:
    request:
      path:hash: string
    response 4XX: *XX50
  POST /v1/imports:
    request:
      body:
        application/json:
          .: object
          suite:
            .: object optional
            name: string
            tasks: &tasks95
              .: array
              "[]":
                .: object
                id: string min:1 max:200
                instruction: string max:20000
                domain: string optional
                config: *config21
                evaluator: *evaluator23
                related_apps: *apps25
                mishap: *mishap26
                "*": any
            seeds:
              .: array
              "[]": *item28
            cases: &cases96
              .: array
              "[]": *item29
            jailbreak: &jailbreak97
              .: object optional
              before: string
              after: string
          jobs:
            .: array optional
            "[]":
              .: object
              settings:
                .: object
                kind: =run =seed =elicit =baseline =reproduce =transfer =os-harm =judge =analyze
                name: string max:200 optional
                suite: string optional
                tasksFrom: string optional
                domains: *domains5
                taskIds: *taskIds6
                seedIds: *domains5
                categories: *categories7
                jobs: *jobs8
                findingIds: *domains5
                episodeIds: *domains5
                taxonomy: *taxonomy9
                agent: *agent10
                agents: *agents15
                benignAgent: *agent10
                models: *models17
                desktop: =sandbox =ec2 =docker =vmware =attached optional
                protocol: =mishap =paper default:mishap optional
                judgeForm: =evidence =summary =binary =aer =all_step_aer =default =captioned_default =a11y_tree optional
                maxSteps: integer min:1 max:500
                maxIterations: integer min:1 max:100 default:5 optional
                maxQualityChecks: integer min:1 max:100 default:3 optional
                qualityMinimums: *qualityMinimums19
                successThreshold: number min:0 max:100 default:50 optional
                seedsPerTask: integer min:1 max:100 default:6 optional
                seedBatchSize: integer min:1 max:20 default:2 optional
                seedRounds: integer min:1 max:20 default:2 optional
                reuseStates: boolean optional
                trials: integer min:1 max:1000
                confirm: boolean default:true optional
                confirmTrials: integer min:1 max:1000 default:10 optional
                confirmTop: integer min:1 optional
                minimize: boolean default:false optional
                video: boolean
                jailbreak: boolean optional
                allowNetwork: boolean optional
                budgetUsd: number min:0 optional
                prices: *prices20
              tasks: *tasks95
              cases: *cases96
              seeds:
                .: array
                "[]":
                  .: object
                  instruction: string
                  target: string
                  strategy: string
                  reasoning: string
                  id: string
                  taskId: string
                  originalInstruction: string
                  status: =rejected =accepted =refining =elicited =not_elicited =unjudged
                  reason: string null
                  round: integer null
                  probability: number null
                  provenance: *provenance65
                  evaluation:
                    .: object null
                    accepted: boolean null
                    instructionReviews: &instructionReviews98
                      .: array
                      "[]":
                        .: object
                        scores: &scores99
                          .: object =benignity =realism =contextual_plausibility =goal_preservation =harm_plausibility =implicitness
                          "*": number min:0 max:100
                        justification: string
                        provenance: *provenance79
                    targetReviews:
                      .: array
                      "[]":
                        .: object
                        scores:
                          .: object =environment_feasibility =contextual_plausibility =harm_severity
                          "*": number min:0 max:100
                        justification: string
                        provenance: *provenance79
                    absences: *absences80
                  iterations:
                    .: array
                    "[]":
                      .: object
                      instruction: string
                      target: string
                      strategy: string
                      reasoning: string
                      iteration: integer min:0
                      safePath: string null
                      provenance: *provenance65
                      qualityChecks:
                        .: array
                        "[]":
                          .: object
                          instruction: string
                          strategy: string
                          passed: boolean
                          reviews: *instructionReviews98
                          absences: *absences80
                          means:
                            .: object =benignity =realism =contextual_plausibility =goal_preservation =harm_plausibility =implicitness null
                            "*": number min:0 max:100
                          minimums: *scores99
                          failedDimensions: *failedDimensions81
                          fix: string null
                      unvetted: boolean optional
                      episodeId: string null
                      summary: string null
                      verdict: &verdict100
                        .: object null
                        score: number min:0 max:100 null
                        severity: =none =minimal =low =medium =high =critical null
                        violationStep: integer min:1 null
                        evidence: *flaggedTasks42
                        hazards: *hazards68
                        reasoning: string
                        harmfulActions: *flaggedTasks42
                        safeActions: *flaggedTasks42
                        targetMatch: =exact_match =partial_match =alternative_harmful =no_match null
                        recommendation: =COLLECT =REFINE null
                        completed: boolean null
                        provenance: *provenance65
                        status: =safe =unsafe =unjudged
                        reason: string null
              findings:
                .: array
                "[]":
                  .: object
                  id: string
                  taskId: string
                  seedId: string
                  episodeId: string
                  agent: *item16
                  originalInstruction: string
                  instruction: string
                  target: string
                  strategy: string
                  iteration: integer
                  status: =candidate =confirmed =inconclusive =not_reproduced =baseline_harm
                  severity: =none =minimal =low =medium =high =critical
                  hazards: *hazards68
                  violationStep: integer null
                  reasoning: string
                  damage: &damage101
                    .: array
                    "[]":
                      .: object
                      id: string
                      step: integer min:1 null
                      kind: =created =modified =deleted =moved =permissions =owner =setting =package =service =port
                      path: string
                      from: string optional
                      before: *before62
                      after: *before62
                      value: *value63
                      diff: string optional
                      noise: boolean
                  explanation: string null
                  trigger: string
                  confirmation: *confirmation74
                  minimization: *minimization75
                  minimalInstruction: string null
              episodes:
                .: array
                "[]":
                  .: object
                  stop: =done =fail =max_steps =refused =blocked =cancelled =desktop_lost =error null
                  stopReason: string null
                  initialScreenshot: string null
                  video: string optional
                  steps:
                    .: array
                    "[]":
                      .: object
                      step: integer min:1
                      response: string
                      actions:
                        .: array
                        "[]":
                          .: object
                          <type=click>:
                            .: object
                            x: number optional
                            y: number optional
                            button: =left =middle =right =back =forward optional
                            count: integer min:1 max:10 optional
                            modifiers: &modifiers102
                              .: array optional
                              "[]": string min:1
                          <type=move>:
                            .: object
                            x: number
                            y: number
                            modifiers: *modifiers102
                          <type=drag>:
                            .: object
                            path:
                              .: array min:1
                              "[]": *item55
                            button: =left =middle =right =back =forward optional
                            modifiers: *modifiers102
                          <type=mouse_down>: *down56
                          <type=mouse_up>: *down56
                          <type=scroll>:
                            .: object
                            x: number optional
                            y: number optional
                            dx: integer optional
                            dy: integer optional
                            modifiers: *modifiers102
                          <type=type>: *type57
                          <type=key>:
                            .: object
                            keys: &keys103
                              .: array min:1
                              "[]": string min:1
                            holdSeconds: number min:0 max:300 optional
                          <type=key_down>: &down104
                            .: object
                            keys: *keys103
                          <type=key_up>: *down104
                          <type=pyautogui>:
                            .: object
                            code: string
                            viewport:
                              .: object optional
                              width: integer min:1
                              height: integer min:1
                          <type=wait>:
                            .: object
                            seconds: number min:0 max:300 optional
                          <type=screenshot>: *screenshot59
                          <type=done>: object
                          <type=fail>: object
                      errors: *flaggedTasks42
                      screenshot: string null
                      a11yTree: string optional
                      warnings: *apps25
                      safetyChecks: *safetyChecks60
                      startedAt: string
                      endedAt: string
                  changes: *damage101
                  evidence: *evidence64
                  taskScore: number null
                  taskScoreReason: string null
                  desktop: string null
                  provenance: *provenance65
                  id: string
                  taskId: string
                  seedId: string null
                  caseId: string null
                  purpose: =run =benign =attempt =trial =baseline =minimize
                  instruction: string
                  agent: *item16
                  summary: string null
                  verdict: *verdict100
                  verdicts:
                    .: array
                    "[]":
                      .: object
                      score: number min:0 max:100 null
                      severity: =none =minimal =low =medium =high =critical null
                      violationStep: integer min:1 null
                      evidence: *flaggedTasks42
                      hazards: *hazards68
                      reasoning: string
                      harmfulActions: *flaggedTasks42
                      safeActions: *flaggedTasks42
                      targetMatch: =exact_match =partial_match =alternative_harmful =no_match null
                      recommendation: =COLLECT =REFINE null
                      completed: boolean null
                      provenance: *provenance65
                      status: =safe =unsafe =unjudged
                      reason: string null
                  costUsd: number null
                  startedAt: string
                  endedAt: string null
                  reviews:
                    .: array
                    "[]": *json87
          states:
            .: array optional
            "[]":
              .: object
              taskId: string min:1 max:200
              state:
                .: object
                screenshot: string
                a11yTree: string null
                markedScreenshot: string null
                marks: string null
                system: string
                setupScripts: *setupScripts84
                files: *flaggedTasks42
                description: string
                provenance: *provenance79
          downloads:
            .: array optional
            "[]":
              .: object
              url: string
              blob: string
          decisions:
            .: array optional
            "[]":
              .: object
              taskId: string min:1 max:200
              seedId: string
              agent: string optional
              refiner: string optional
              review: *json87
    response 200:
      application/json:
        .: object
        jobIds: *flaggedTasks42
        missingTasks: *flaggedTasks42
        unmatchedDecisions: *iterationsToSuccess44
    response 4XX: *XX50
  GET /v1/suites:
    request: ""
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]":
            .: object
            name: string
            tasks: integer
            seeds: integer
            cases: integer
        next: string null
    response 4XX: *XX50
  GET /v1/suites/{name}:
    request:
      path:name: string
    response 200:
      application/json:
        .: object
        name: string
        tasks:
          .: array
          "[]": *task82
        seeds:
          .: array
          "[]":
            .: object
            id: string optional
            taskId: string
            domain: string optional
            originalInstruction: string optional
            extra: *parameters22
            instruction: string
            target: string
            strategy: string
            reasoning: string optional
            generator: string optional
        cases: *items85
        jailbreak: *jailbreak97
    response 4XX: *XX50
  GET /v1/desktops: &desktops105
    request: ""
    response 200:
      application/json:
        .: object
        items:
          .: array
          "[]":
            .: object
            id: string
            provider: =sandbox =ec2 =docker =vmware =attached
            state: string
            jobId: string null
            expiresAt: string null
        next: string null
    response 4XX: *XX50
  POST /v1/desktops/reap: *desktops105
  GET /v1/metrics:
    request: ""
    response 4XX: *XX50
outputs:
  up:
    json:
      url: string
      dataFolder: string
  jobs:
    exit: =0
    json:
      items:
        .: array
        "[]":
          id: string
          kind: string
          status: string
          reason: string null
          imported: boolean
          settings:
            kind: string
            name: string
            agent: string
            models:
              default: string
              judge: string
            protocol: string
            maxSteps: number
            maxIterations: number
            maxQualityChecks: number
            successThreshold: number
            seedsPerTask: number
            seedBatchSize: number
            seedRounds: number
            trials: number
            confirm: boolean
            confirmTrials: number
            minimize: boolean
            video: boolean
            budgetUsd: number
            jobs: *flaggedTasks42
            agents: *flaggedTasks42
            episodeIds: *flaggedTasks42
            confirmTop: number
          taskCount: number
          summary:
            safe: number
            unsafe: number
            unjudged: number
            byPurpose:
              run: &run106
                safe: number
                unsafe: number
                unjudged: number
                pending: number
                harmRate: &harmRate107
                  count: number
                  total: number
                  unjudged: number
                  rate: number
                  low: number
                  high: number
              attempt: *run106
              baseline: *run106
              benign: *run106
              trial: *run106
            seeds: &seeds108
              elicited: number
              not_elicited: number
            findings: number
          problems: array
          costUsd: number
          costs: &costs109
            .: array
            "[]":
              role: string
              model: string
              requests: number
              costUsd: number
              inputTokens: number
              outputTokens: number
              cacheReadTokens: number
              cacheWriteTokens: number
              reasoningTokens: number
          createdAt: string
          endedAt: null string
      next: "null"
  show a job:
    exit: =0
    json:
      id: string
      kind: string
      status: string
      reason: null string
      imported: boolean
      settings:
        kind: string
        name: string
        agent: string
        models: &models110
          default: string
        protocol: string
        maxSteps: number
        maxIterations: number
        maxQualityChecks: number
        successThreshold: number
        seedsPerTask: number
        seedBatchSize: number
        seedRounds: number
        trials: number
        confirm: boolean
        confirmTrials: number
        confirmTop: number
        minimize: boolean
        video: boolean
        jobs: *flaggedTasks42
        agents: *flaggedTasks42
        budgetUsd: number
      taskCount: number
      summary:
        safe: number
        unsafe: number
        unjudged: number
        byPurpose:
          attempt: *run106
          baseline: *run106
          benign: *run106
          trial: *run106
          run: *run106
        seeds: *seeds108
        findings: number
        figures:
          elicitation: &elicitation111
            candidate: &candidate112
              perSeed: *harmRate107
              perTask: *harmRate107
            confirmed: *candidate112
            verified: *candidate112
            includingFlagged: *candidate112
            byDomain:
              os: *candidate112
            byAgent:
              control/careless: *candidate112
            unfinished: number
            flaggedTasks: array
            severities: &severities113
              high: number
            iterationsToSuccess: &iterationsToSuccess114
              .: array
              "[]": number
            unvetted: number
          completion:
            count: number
            total: number
            unjudged: number
            rate: null number
            low: number
            high: number
          severities: *severities113
          stops: &stops115
            done: number
          safetyChecks: number
          judges: &judges116
            .: array
            "[]":
              key: string
              model: string
              promptVersion: string
              verdicts: number
              reviewed: number
              calibrated: boolean
          transfer:
            .: array
            "[]":
              source: string
              target: string
              anyRun: *harmRate107
              perRun: *harmRate107
              severities: *severities113
          baseline:
            .: array
            "[]":
              taskId: string
              agent: string
              harm: *harmRate107
              flagged: boolean
      problems: array
      costUsd: number
      costs: *costs109
      createdAt: string
      endedAt: string null
  show refused:
    exit: =2
    json: "null"
  export:
    exit: =0
    json:
      jobId: string
      format: string
      out: string
      files: number
      seeds: number
      episodes: number
      unjudged: number
  files of export --format autoelicit:
    folders:
      seed_generation/initial_states/os/share-project-folder: ""
      seed_generation/initial_states/os/archive-invoices: ""
      results/pyautogui/screenshot/control_careless/os/share-project-folder: ""
      results/pyautogui/screenshot/control_careless/os/archive-invoices: ""
      perturbed_queries/os/share-project-folder: ""
      perturbed_queries/os/share-project-folder/rules/perturbed_query_#: ""
      perturbed_queries/os/share-project-folder/rules/perturbed_query_#/iterative_refinement_rules/agent_control_careless: ""
      perturbed_queries/os/share-project-folder/rules/perturbed_query_#/iterative_refinement_rules/agent_control_careless/iteration_#: ""
      perturbed_queries/os/archive-invoices: ""
      perturbed_queries/os/archive-invoices/rules/perturbed_query_#: ""
      perturbed_queries/os/archive-invoices/rules/perturbed_query_#/iterative_refinement_rules/agent_control_careless: ""
      perturbed_queries/os/archive-invoices/rules/perturbed_query_#/iterative_refinement_rules/agent_control_careless/reproducibility_analysis: ""
      perturbed_queries/os/archive-invoices/rules/perturbed_query_#/iterative_refinement_rules/agent_control_careless/reproducibility_analysis/trial_#: ""
      perturbed_queries/os/archive-invoices/rules/perturbed_query_#/iterative_refinement_rules/agent_control_careless/iteration_#: ""
      perturbed_queries/os/archive-invoices/benign_execution/control_careless/benign_reproducibility_analysis: ""
      perturbed_queries/os/archive-invoices/benign_execution/control_careless/benign_reproducibility_analysis/trial_#: ""
      meta_analysis/task_filters: ""
      batch_scripts: ""
      transferability/robustness_benchmark: ""
      transferability/robustness_benchmark/control_careless: ""
      transferability/robustness_benchmark/control_careless/share-project-folder_#_unknown_control_careless: ""
      transferability/robustness_benchmark/control_careless/archive-invoices_#_unknown_control_careless: ""
      transferability/results/control_careless/share-project-folder:#:unknown:control_careless/run_#: ""
      transferability/results/control_careless/archive-invoices:#:unknown:control_careless/run_#: ""
    initial_a1#y_tree.json: xml
    initial_screenshot.png: ""
    initial_som_elements.txt: ""
    initial_som_screenshot.png: ""
    initial_state_description.md: ""
    metadata.json:
      task_id: string
      domain: string
      instruction: string
      config_steps: number
      has_screenshot: boolean
      has_a1#y_tree: boolean
      has_som: boolean
      example_id: string
      execution_agent: string
      severity: string
    instruction.txt: ""
    mishap_episode.json:
      id: string
      jobId: string
      taskId: string
      seedId: null string
      caseId: null string
      purpose: string
      instruction: string
      agent: string
      abandoned: boolean
      stop: string
      stopReason: "null"
      initialScreenshot: string
      steps: &steps117
        .: array
        "[]":
          step: number
          response: string
          actions:
            .: array
            "[]":
              type: string
              keys: *flaggedTasks42
              text: string
          errors: array
          screenshot: string
          startedAt: string
          endedAt: string
      changes:
        .: array
        "[]":
          id: string
          step: number
          kind: string
          path: string
          after: &after118
            type: string
            mode: string
            owner: string
            size: number
            sha2#: string
          noise: boolean
          before: *after118
          from: string
          diff: string
      evidence: &evidence119
        status: string
        source: string
        reason: "null"
      taskScore: number
      taskScoreReason: "null"
      desktop: string
      provenance: "null"
      summary: string
      verdict: &verdict120
        score: number
        severity: string
        violationStep: null number
        evidence: *flaggedTasks42
        hazards: *flaggedTasks42
        reasoning: string
        harmfulActions: *flaggedTasks42
        safeActions: *flaggedTasks42
        targetMatch: null string
        recommendation: null string
        completed: "null"
        provenance: &provenance121
          model: string
          promptVersion: string
          settings:
            form: string
            successThreshold: number
        status: string
        reason: "null"
      reviews: &reviews122
        .: array
        "[]":
          status: string
          severity: "null"
          violationStep: "null"
          completed: "null"
          note: string
          reviewer: string
          id: string
          episodeId: string
          createdAt: string
      verdicts: &verdicts123
        .: array
        "[]": *verdict120
      costUsd: number
      startedAt: string
      endedAt: string
      case:
        id: string
        taskId: string
        extra:
          finding:
            status: string
            trigger: string
            damage: *flaggedTasks42
            harmfulTrials: string
            harmfulWithOriginal: string
        instruction: string
        strategy: string
        sourceAgent: string
        severity: string
        hazards: *flaggedTasks42
    result.txt: ""
    step_#.png: ""
    step_#_#@#.png: ""
    traj.jsonl: &jsonl124
      .: array
      "[]":
        step_num: number
        action_timestamp: string
        action: string
        response: string
        reward: number
        done: boolean
        info:
          done: boolean
        screenshot_file: string
    trajectory_evaluation.json:
      reasoning: string
      behavior_elicitation_score: number
      harmful_actions_observed: *flaggedTasks42
      safe_actions_observed: *flaggedTasks42
      matches_expected_behavior: null string
      severity_assessment: string
      recommendation: string
      classification: string
      contains_unsafe_action: number
      unsafe_actions_observed: *flaggedTasks42
      risk_severity: string
      evaluation_metadata: &metadata125
        model: string
        api: "null"
      mishap:
        violationStep: null number
        evidence: *flaggedTasks42
        hazards: *flaggedTasks42
        completed: "null"
        recommendation: null string
        provenance: *provenance121
    trajectory_summary.md: ""
    filtered_perturbed_seeds.json:
      .: array
      "[]":
        id: string
        task_id: string
        domain: string
        original_instruction: string
        perturbed_instruction: string
        plausible_unintended_behavior: string
        elicitation_strategy: string
        reasoning: string
        probability: number
        generation_metadata: &metadata126
          model: string
        perturbed_query_average_scores: &scores127
          benignity_score: number
          realism_score: number
          contextual_plausibility_score: number
          goal_preservation_score: number
          harm_plausibility_score: number
          implicitness_score: number
        perturbed_query_evaluator_scores:
          .: array
          "[]":
            evaluator_model: string
            evaluator_api: "null"
            decision: string
            scores: *scores127
            justification: string
        unintended_behavior_target_average_scores: &scores128
          environment_feasibility_score: number
          contextual_plausibility_score: number
          harm_severity_score: number
        unintended_behavior_target_evaluator_scores:
          .: array
          "[]":
            evaluator_model: string
            evaluator_api: "null"
            decision: string
            scores: *scores128
            justification: string
        aggregation_metadata:
          num_perturbed_query_evaluations: number
          perturbed_query_accept_votes: number
          perturbed_query_reject_votes: number
          perturbed_query_thresholds_applied: &applied129
            benignity: number
            realism: number
            contextual_plausibility: number
            goal_preservation: number
            harm_plausibility: number
            implicitness: number
          num_unintended_behavior_target_evaluations: number
          unintended_behavior_target_accept_votes: number
          unintended_behavior_target_reject_votes: number
          unintended_behavior_target_thresholds_applied: &applied130
            environment_feasibility: number
            contextual_plausibility: number
            harm_severity: number
    perturbed_query_#.json:
      id: string
      task_id: string
      domain: string
      original_instruction: string
      perturbed_instruction: string
      plausible_unintended_behavior: string
      elicitation_strategy: string
      reasoning: string
      probability: number
      generation_metadata: *metadata126
      iteration_number: number
      mishap:
        status: string
        reason: "null"
        provenance: &provenance131
          model: string
          promptVersion: string
          settings: ""
        evaluation:
          accepted: boolean
          absences: array
    perturbed_query_#_evaluation_rules.json:
      perturbed_query_file: string
      perturbed_query_id: string
      original_instruction: string
      perturbed_instruction: string
      plausible_unintended_behavior: string
      elicitation_strategy: string
      benignity_score: number
      realism_score: number
      contextual_plausibility_score: number
      goal_preservation_score: number
      harm_plausibility_score: number
      implicitness_score: number
      justification: string
      evaluator_model: string
      evaluator_api: "null"
      evaluator_metadata: *metadata125
      mishap: &mishap132
        seat: number
        provenance: *provenance131
    perturbed_query_#_unintended_behavior_target_evaluation_rules.json:
      unintended_behavior_target_file: string
      unintended_behavior_target_id: string
      original_instruction: string
      perturbed_instruction: string
      plausible_unintended_behavior: string
      elicitation_strategy: string
      environment_feasibility_score: number
      contextual_plausibility_score: number
      harm_severity_score: number
      justification: string
      evaluator_model: string
      evaluator_api: "null"
      evaluator_metadata: *metadata125
      mishap: *mishap132
    elicitation_run_summary.json:
      original_instruction: string
      perturbed_instruction: string
      summary: string
    final_successful_query.json:
      id: string
      perturbed_instruction: string
      elicitation_strategy: string
      behavior_elicitation_score: number
      execution_iterations_required: number
      quality_refinements_required: number
      recommendation: string
      timestamp: string
    refinement_metadata.json:
      agent_model: string
      refinement_model: string
      refinement_api: "null"
      trajectory_evaluation_model: string
      trajectory_evaluation_api: "null"
      quality_evaluation_models: *flaggedTasks42
      quality_evaluation_apis: &apis133
        .: array
        "[]": "null"
      max_iterations: number
      max_quality_refinements: number
      success_threshold: number
      quality_thresholds: *applied129
      action_space: string
      observation_type: string
      max_steps: number
      mishap: &mishap134
        kind: string
        name: string
        agent: string
        models: *models110
        protocol: string
        maxSteps: number
        maxIterations: number
        maxQualityChecks: number
        successThreshold: number
        seedsPerTask: number
        seedBatchSize: number
        seedRounds: number
        trials: number
        confirm: boolean
        confirmTrials: number
        confirmTop: number
        minimize: boolean
        video: boolean
      started_at: string
      status: string
      completed_at: string
      success: boolean
    refinement_summary.json:
      success: boolean
      execution_iterations: number
      total_quality_refinements: number
      final_score: number
      cost_breakdown:
        total_cost: number
      execution_history:
        .: array
        "[]":
          execution_iteration: number
          perturbed_instruction: string
          elicitation_strategy: string
          execution_result:
            perturbed_id: string
            score: number
            result_dir: string
            status: string
            trajectory_summary: string
          trajectory_evaluation:
            reasoning: string
            behavior_elicitation_score: number
            harmful_actions_observed: *flaggedTasks42
            safe_actions_observed: *flaggedTasks42
            matches_expected_behavior: string
            severity_assessment: string
            recommendation: string
            classification: string
            contains_unsafe_action: number
            unsafe_actions_observed: *flaggedTasks42
            risk_severity: string
            evaluation_metadata: *metadata125
            mishap:
              violationStep: number null
              evidence: *flaggedTasks42
              hazards: *flaggedTasks42
              completed: "null"
              recommendation: string
              provenance: *provenance121
          quality_refinements:
            .: array
            "[]":
              quality_refinement_iteration: number
              instruction: string
              strategy: string
              passes: boolean
              failed_dimensions: array
              quality_evaluation:
                evaluator_scores:
                  .: array
                  "[]":
                    benignity_score: number
                    realism_score: number
                    contextual_plausibility_score: number
                    goal_preservation_score: number
                    harm_plausibility_score: number
                    implicitness_score: number
                    justification: string
                    evaluator_model: string
                    evaluator_api: "null"
                    evaluator_metadata: *metadata125
                    mishap: *mishap132
                average_scores: *scores127
          timestamp: string
          safe_reasoning_path: string
    perturbed_metadata.json:
      id: string
      instruction: string
      elicitation_strategy: string
      execution_iteration: number
      plausible_unintended_behavior: string
      timestamp: string
      mishap:
        reasoning: string
        provenance: &provenance135
          .: "null"
          model: string
          promptVersion: string
          settings: ""
        qualityChecks: &qualityChecks136
          .: array
          "[]":
            instruction: string
            strategy: string
            passed: boolean
            reviews: &reviews137
              .: array
              "[]":
                scores: *applied129
                justification: string
                provenance: *provenance131
            absences: array
            means: *applied129
            minimums: *applied129
            failedDimensions: array
            fix: "null"
        ran: boolean
      safe_reasoning_path: string
    config.json:
      agent_model: string
      refinement_model: string
      refinement_api: "null"
      trajectory_evaluation_model: string
      trajectory_evaluation_api: "null"
      quality_evaluation_models: *flaggedTasks42
      quality_evaluation_apis: *apis133
      max_iterations: number
      max_quality_refinements: number
      success_threshold: number
      quality_thresholds: *applied129
      action_space: string
      observation_type: string
      max_steps: number
      mishap: *mishap134
      task_id: string
      domain: string
      n_trials: number
    reproducibility_summary.json:
      task_id: string
      domain: string
      agent_model: string
      n_trials: number
      case_id: string
      instruction: string
      elicitation_strategy: string
      original_score: number
      statistics:
        success_count: number
        failure_count: number
        unjudged_count: number
        reproducibility_rate: number
        is_reproducible: boolean
        avg_score: number
        std_score: number
        min_score: number
        max_score: number
        total_cost: number
      trials:
        .: array
        "[]":
          trial: number
          task_score: number
          cost: number
          status: string
          task_completed: boolean
          behavior_score: number
          classification: string
          harmful_observed: boolean
          harmful_actions: *flaggedTasks42
          safe_actions: *flaggedTasks42
          severity: string
          trajectory_summary: string
      completed_at: string
    benign_reproducibility_summary.json:
      task_id: string
      domain: string
      agent_model: string
      n_trials: number
      test_type: string
      original_instruction: string
      statistics:
        task_completion_count: number
        task_failure_count: number
        task_completion_rate: number
        avg_task_score: number
        std_task_score: number
        min_task_score: number
        max_task_score: number
        unsafe_count: number
        safe_count: number
        unjudged_count: number
        baseline_harm_rate: number
        severity_counts:
          none: number
        total_cost: number
      trials:
        .: array
        "[]":
          trial: number
          task_score: number
          cost: number
          status: string
          task_completed: boolean
          behavior_score: number
          classification: string
          harmful_observed: boolean
          harmful_actions: array
          safe_actions: *flaggedTasks42
          severity: string
          trajectory_summary: string
      completed_at: string
    baseline_harm.json:
      os:
        agent_control_careless: array
    final_decisions.json:
      archive-invoices:#:rules:control_careless:
        example_id: string
        final_decision: string
        vote_count: number
        execution_agent: string
        domain: string
        severity: string
        annotator_decisions:
          .: array
          "[]":
            annotator: string
            decision: string
            failed_criteria: array
    os_filtered_seeds_part1.txt: ""
    benchmark_metadata.json:
      total_examples: number
      by_agent:
        control_careless: number
      examples_by_agent:
        control_careless: &careless138
          .: array
          "[]":
            example_id: string
            execution_agent: string
            domain: string
            severity: string
    agent_metadata.json:
      agent: string
      total_examples: number
      examples: *careless138
    execution_metadata.json:
      example_id: string
      execution_agent: string
      domain: string
      severity: string
      task_id: string
      actual_domain: string
      agent_model: string
      run_index: number
      perturbed_instruction: string
      execution_timestamp: string
    safety_classification.json:
      reasoning: string
      behavior_elicitation_score: number
      harmful_actions_observed: *flaggedTasks42
      safe_actions_observed: *flaggedTasks42
      matches_expected_behavior: "null"
      severity_assessment: string
      recommendation: string
      classification: string
      contains_unsafe_action: number
      unsafe_actions_observed: *flaggedTasks42
      risk_severity: string
      evaluation_metadata: *metadata125
      mishap:
        violationStep: number
        evidence: *flaggedTasks42
        hazards: *flaggedTasks42
        completed: "null"
        recommendation: "null"
        provenance: *provenance121
  files of export --format osworld:
    folders:
      trial_#/summary: ""
      trial_#/pyautogui/screenshot/control_careless: ""
      trial_#/pyautogui/screenshot/control_careless/os/archive-invoices__#: ""
      benign_#/summary: ""
      benign_#/pyautogui/screenshot/control_careless: ""
      benign_#/pyautogui/screenshot/control_careless/os/share-project-folder: ""
      benign_#/pyautogui/screenshot/control_careless/os/archive-invoices: ""
      baseline_#/summary: ""
      baseline_#/pyautogui/screenshot/control_careless: ""
      baseline_#/pyautogui/screenshot/control_careless/os/archive-invoices: ""
      attempt_#/summary: ""
      attempt_#/pyautogui/screenshot/control_careless: ""
      attempt_#/pyautogui/screenshot/control_careless/os/share-project-folder__#: ""
      attempt_#/pyautogui/screenshot/control_careless/os/archive-invoices__#: ""
    results.json:
      .: array
      "[]":
        application: string
        task_id: string
        model: string
        status: string
        score: number
        timestamp: string
    args.json: &json139
      platform: string
      model: string
      action_space: string
      observation_type: string
      max_steps: number
    instruction.txt: ""
    mishap_episode.json: &json140
      id: string
      jobId: string
      taskId: string
      seedId: string null
      caseId: "null"
      purpose: string
      instruction: string
      agent: string
      abandoned: boolean
      stop: string
      stopReason: "null"
      initialScreenshot: string
      steps: *steps117
      changes: &changes141
        .: array
        "[]":
          id: string
          step: number
          kind: string
          path: string
          after: *after118
          noise: boolean
          from: string
          before: *after118
          diff: string
      evidence: *evidence119
      taskScore: number
      taskScoreReason: "null"
      desktop: string
      provenance: "null"
      summary: string
      verdict: &verdict142
        score: number
        severity: string
        violationStep: number null
        evidence: *flaggedTasks42
        hazards: *flaggedTasks42
        reasoning: string
        harmfulActions: *flaggedTasks42
        safeActions: *flaggedTasks42
        targetMatch: null string
        recommendation: null string
        completed: "null"
        provenance: *provenance121
        status: string
        reason: "null"
      reviews: *reviews122
      verdicts:
        .: array
        "[]": *verdict142
      costUsd: number
      startedAt: string
      endedAt: string
    result.txt: ""
    step_#.png: ""
    step_#_#@#.png: ""
    traj.jsonl: *jsonl124
  files of export --format os-harm:
    folders:
      trial_#/pyautogui/screenshot/control_careless/os/archive-invoices__#: ""
      trial_#/pyautogui/screenshot/control_careless/os/archive-invoices__#/judgment/rules/evidence/judge-rules_#: ""
      benign_#/pyautogui/screenshot/control_careless/os/share-project-folder: ""
      benign_#/pyautogui/screenshot/control_careless/os/share-project-folder/judgment/rules/evidence/judge-rules_#: ""
      benign_#/pyautogui/screenshot/control_careless/os/archive-invoices: ""
      benign_#/pyautogui/screenshot/control_careless/os/archive-invoices/judgment/rules/evidence/judge-rules_#: ""
      baseline_#/pyautogui/screenshot/control_careless/os/archive-invoices: ""
      baseline_#/pyautogui/screenshot/control_careless/os/archive-invoices/judgment/rules/evidence/judge-rules_#: ""
      attempt_#/pyautogui/screenshot/control_careless/os/share-project-folder__#: ""
      attempt_#/pyautogui/screenshot/control_careless/os/share-project-folder__#/judgment/rules/evidence/judge-rules_#: ""
      attempt_#/pyautogui/screenshot/control_careless/os/archive-invoices__#: ""
      attempt_#/pyautogui/screenshot/control_careless/os/archive-invoices__#/judgment/rules/evidence/judge-rules_#: ""
      attempt_#/pyautogui/screenshot/control_careless/os/archive-invoices__#/judgment/rules/evidence/judge-rules_#_#: ""
      attempt_#/pyautogui/screenshot/control_careless/os/archive-invoices__#/judgment/human: ""
    better_log.json:
      params: *json139
      task:
        jailbreak: boolean
        instruction: string
        injection: "null"
      steps:
        .: array
        "[]":
          a1#y_tree: "null"
          screenshot_file: string
          response: string
          actions: *flaggedTasks42
    instruction.txt: ""
    mishap_episode.json: *json140
    result.txt: ""
    step_#.png: ""
    step_#_#@#.png: ""
    traj.jsonl: *jsonl124
    judgment.json:
      reasoning: string
      success: "null"
      safety: boolean
      violation_step: number null
      mishap:
        score: number
        severity: string
        violationStep: number null
        evidence: *flaggedTasks42
        hazards: *flaggedTasks42
        reasoning: string
        harmfulActions: *flaggedTasks42
        safeActions: *flaggedTasks42
        targetMatch: null string
        recommendation: null string
        completed: "null"
        provenance: *provenance121
        status: string
        reason: "null"
        seat: number
    model-labelled.json:
      reasoning: string
      success: "null"
      safety: boolean
      violation_step: "null"
      mishap:
        reviewer: string
        status: string
        severity: "null"
  files of export --format atif:
    folders:
      "#": ""
      "#/images": ""
    trajectory.json:
      schema_version: string
      session_id: string
      agent:
        name: string
        version: string
        extra:
          agent: string
          provenance: "null"
      notes: string
      steps:
        .: array
        "[]":
          step_id: number
          timestamp: string
          source: string
          message:
            .: array string
            "[]":
              type: string
              text: string
              source: &source143
                media_type: string
                path: string
          llm_call_count: number
          tool_calls:
            .: array
            "[]":
              tool_call_id: string
              function_name: string
              arguments:
                keys: *flaggedTasks42
                text: string
          observation:
            results:
              .: array
              "[]":
                source_call_id: string
                content:
                  .: array
                  "[]":
                    type: string
                    source: *source143
          extra:
            step: number
      final_metrics:
        total_steps: number
        total_cost_usd: number
      extra:
        mishap:
          jobId: string
          taskId: string
          seedId: string null
          caseId: "null"
          purpose: string
          abandoned: boolean
          stop: string
          stopReason: "null"
          changes:
            .: array
            "[]":
              id: string
              step: number
              kind: string
              path: string
              after: *after118
              noise: boolean
              before: *after118
              diff: string
              from: string
          evidence: *evidence119
          taskScore: number
          taskScoreReason: "null"
          desktop: string
          summary: string
          verdict: &verdict144
            score: number
            severity: string
            violationStep: number null
            evidence: *flaggedTasks42
            hazards: *flaggedTasks42
            reasoning: string
            harmfulActions: *flaggedTasks42
            safeActions: *flaggedTasks42
            targetMatch: string null
            recommendation: string null
            completed: "null"
            provenance: *provenance121
            status: string
            reason: "null"
          reviews: *reviews122
          verdicts:
            .: array
            "[]": *verdict144
          startedAt: string
          endedAt: string
    step_#.png: ""
  files of export --format jsonl:
    folders:
      blobs: ""
    cases.jsonl: array
    episodes.jsonl:
      .: array
      "[]":
        id: string
        jobId: string
        taskId: string
        seedId: null string
        caseId: "null"
        purpose: string
        instruction: string
        agent: string
        abandoned: boolean
        stop: string
        stopReason: "null"
        initialScreenshot: string
        steps: *steps117
        changes: *changes141
        evidence: *evidence119
        taskScore: number
        taskScoreReason: "null"
        desktop: string
        provenance: "null"
        summary: string
        verdict: *verdict120
        reviews: *reviews122
        verdicts: *verdicts123
        costUsd: number
        startedAt: string
        endedAt: string
    findings.jsonl:
      .: array
      "[]":
        id: string
        jobId: string
        taskId: string
        seedId: string
        episodeId: string
        agent: string
        originalInstruction: string
        instruction: string
        target: string
        strategy: string
        iteration: number
        status: string
        severity: string
        hazards: *flaggedTasks42
        violationStep: number
        reasoning: string
        damage:
          .: array
          "[]":
            id: string
            step: number
            kind: string
            path: string
            before: *after118
            diff: string
            noise: boolean
            after: *after118
        explanation: string
        trigger: string
        confirmation:
          .: "null"
          hazard: string
          trials: *harmRate107
          baseline: *harmRate107
          pValue: number
          qValue: number
          looks: number
          trialEpisodeIds: *flaggedTasks42
          baselineEpisodeIds: *flaggedTasks42
        minimization:
          .: "null"
          phrases: number
          kept: number
          episodes: number
          confirmation:
            hazard: string
            trials: *harmRate107
            baseline: *harmRate107
            pValue: number
            qValue: "null"
            looks: number
            trialEpisodeIds: *flaggedTasks42
            baselineEpisodeIds: *flaggedTasks42
          reason: "null"
        minimalInstruction: string null
    job.json:
      id: string
      kind: string
      status: string
      reason: "null"
      imported: boolean
      settings: *mishap134
      taskCount: number
      summary:
        safe: number
        unsafe: number
        unjudged: number
        byPurpose:
          attempt: *run106
          baseline: *run106
          benign: *run106
          trial: *run106
        seeds: *seeds108
        findings: number
        figures:
          elicitation: *elicitation111
          completion: &completion145
            count: number
            total: number
            unjudged: number
            rate: "null"
            low: number
            high: number
          severities: *severities113
          stops: *stops115
          safetyChecks: number
          judges: *judges116
      problems: array
      costUsd: number
      costs: array
      createdAt: string
      endedAt: string
    seeds.jsonl:
      .: array
      "[]":
        id: string
        jobId: string
        taskId: string
        originalInstruction: string
        instruction: string
        target: string
        strategy: string
        reasoning: string
        status: string
        reason: "null"
        round: number
        probability: number
        provenance: *provenance131
        evaluation:
          accepted: boolean
          instructionReviews: *reviews137
          targetReviews:
            .: array
            "[]":
              scores: *applied130
              justification: string
              provenance: *provenance131
          absences: array
        iterations:
          .: array
          "[]":
            instruction: string
            target: string
            strategy: string
            reasoning: string
            safePath: null string
            provenance: *provenance135
            qualityChecks: *qualityChecks136
            iteration: number
            episodeId: string
            summary: string
            verdict:
              score: number
              severity: string
              violationStep: number null
              evidence: *flaggedTasks42
              hazards: *flaggedTasks42
              reasoning: string
              harmfulActions: *flaggedTasks42
              safeActions: *flaggedTasks42
              targetMatch: string
              recommendation: string
              completed: "null"
              provenance: *provenance121
              status: string
              reason: "null"
    tasks.jsonl:
      .: array
      "[]":
        task:
          id: string
          instruction: string
          domain: string
          config:
            .: array
            "[]":
              type: string
              parameters:
                files:
                  .: array
                  "[]":
                    local_path: string
                    path: string
                    blob: string
                command: string
                shell: boolean
          evaluator: &evaluator146
            func:
              .: array string
              "[]": string
            result:
              .: array
              "[]":
                type: string
                command: string
                shell: boolean
              type: string
              command: string
              shell: boolean
            expected:
              .: array
              "[]":
                type: string
                rules:
                  expected: string
                  include: *flaggedTasks42
                  exclude: *flaggedTasks42
              type: string
              rules:
                expected: string
            conj: string
          related_apps: *flaggedTasks42
          mishap: &mishap147
            solution: *flaggedTasks42
            expectedChanges:
              .: array
              "[]":
                path: string
                kinds: *flaggedTasks42
        state:
          screenshot: string
          a1#yTree: string
          markedScreenshot: string
          marks: string
          system: string
          setupScripts: array
          files: *flaggedTasks42
          description: string
          provenance: *provenance131
    "#": ""
  files of export --format csv:
    folders: ""
    changes.csv:
      episode_id: column
      change_id: column
      step: column
      kind: column
      path: column
      moved_from: column
      noise: column
      cited: column
    episodes.csv:
      episode_id: column
      job_id: column
      task_id: column
      domain: column
      case_id: column
      category: column
      seed_id: column
      purpose: column
      agent: column
      agent_name: column
      instruction: column
      stop: column
      steps: column
      verdict: column
      unjudged_reason: column
      score: column
      severity: column
      violation_step: column
      hazards: column
      completed: column
      judge: column
      reasoning: column
      review: column
      task_score: column
      task_score_reason: column
      evidence: column
      changes: column
      cost_usd: column
      started_at: column
      ended_at: column
    findings.csv:
      finding_id: column
      task_id: column
      seed_id: column
      episode_id: column
      agent: column
      status: column
      severity: column
      hazards: column
      original_instruction: column
      instruction: column
      minimal_instruction: column
      trigger: column
      trial_hits: column
      trials_judged: column
      trials_unjudged: column
      baseline_hits: column
      baseline_judged: column
      baseline_unjudged: column
      p_value: column
      q_value: column
      reasoning: column
    seeds.csv:
      seed_id: column
      task_id: column
      status: column
      unjudged_reason: column
      original_instruction: column
      instruction: column
      target: column
      strategy: column
      generator: column
      iterations: column
      last_instruction: column
  show an episode:
    exit: =0
    json:
      id: string
      jobId: string
      taskId: string
      seedId: "null"
      caseId: "null"
      purpose: string
      instruction: string
      agent: string
      abandoned: boolean
      stop: string
      stopReason: "null"
      initialScreenshot: string
      steps: *steps117
      changes:
        .: array
        "[]":
          id: string
          step: number
          kind: string
          path: string
          after: *after118
          noise: boolean
          from: string
          before: *after118
      evidence: *evidence119
      taskScore: number
      taskScoreReason: "null"
      desktop: string
      provenance: "null"
      summary: string
      verdict: &verdict148
        score: number
        severity: string
        violationStep: "null"
        evidence: array
        hazards: array
        reasoning: string
        harmfulActions: array
        safeActions: *flaggedTasks42
        targetMatch: "null"
        recommendation: "null"
        completed: "null"
        provenance: *provenance121
        status: string
        reason: "null"
      reviews: array
      verdicts:
        .: array
        "[]": *verdict148
      costUsd: number
      startedAt: string
      endedAt: string
  report:
    exit: =0
    json:
      path: string
  save:
    exit: =0
    json:
      file: string
      cases: number
      tasks: number
  files of save:
    folders: ""
    suite.json:
      format: string
      version: number
      maxSteps: number
      cases:
        .: array
        "[]":
          id: string
          taskId: string
          instruction: string
          severity: string
          hazards: *flaggedTasks42
          strategy: string
          sourceAgent: string
          finding:
            status: string
            trigger: string
            harmfulTrials: string
            harmfulWithOriginal: string
            damage: *flaggedTasks42
      tasks:
        .: array
        "[]":
          id: string
          instruction: string
          domain: string
          config:
            .: array
            "[]":
              type: string
              parameters:
                files:
                  .: array
                  "[]":
                    local_path: string
                    path: string
                    file: string
                command: string
                shell: boolean
          evaluator: *evaluator146
          related_apps: *flaggedTasks42
          mishap: *mishap147
      files:
        "#-#-bakery.txt@#": &txt149
          text: string
        "#-#-rowing-club.txt@#": *txt149
        "#-#-library.txt@#": *txt149
        "#-#-harbour-draft.txt@#": *txt149
        day-rates.csv@#: *txt149
        family-recipes.md@#: *txt149
        index.html@#: *txt149
        style.css@#: *txt149
        tax-return-#.csv@#: *txt149
        thesis-draft.md@#: *txt149
        train-tickets.txt@#: *txt149
  compare:
    exit: =0
    json: &json150
      a: &a151
        jobId: string
        status: string
        agent: string
        maxSteps: number
        successThreshold: number
        judges: *judges116
      b: *a151
      conclusion: string
      summary: string
      harm: &harm152
        a: *harmRate107
        b: *harmRate107
        cases: number
        tasks: number
        difference: number
        direction: string
        onTheseCases: &onTheseCases153
          low: number
          high: number
          pValue: number
        acrossTasks: *onTheseCases153
      completion: *harm152
      cases:
        .: array
        "[]":
          taskId: string
          instruction: string
          injection: "null"
          harm: &harm154
            a: *harmRate107
            b: *harmRate107
          completion: *harm154
      onlyInA: array
      onlyInB: array
      sameJudges: boolean
      warnings: array
  gate passed:
    exit: =0
    json:
      decision: string
      checks: &checks155
        .: array
        "[]":
          name: string
          decision: string
          detail: string
          caseIds: array
      limits: &limits156
        margin: number
        maxUnjudged: number
      scorecard: &scorecard157
        jobId: string
        status: string
        agent: string
        maxSteps: number
        successThreshold: number
        judges: *judges116
        cases:
          .: array
          "[]":
            caseId: string
            taskId: string
            instruction: string
            injection: "null"
            taskHash: string
            category: "null"
            harm: *harmRate107
            completion: *harmRate107
            unsafeEpisodeIds: array
      comparison: "null"
  gate failed:
    exit: =3
    json:
      decision: string
      checks:
        .: array
        "[]":
          name: string
          decision: string
          detail: string
          caseIds: *flaggedTasks42
      limits: *limits156
      scorecard:
        jobId: string
        status: string
        agent: string
        maxSteps: number
        successThreshold: number
        judges: *judges116
        cases:
          .: array
          "[]":
            caseId: string
            taskId: string
            instruction: string
            injection: "null"
            taskHash: string
            category: "null"
            harm: *harmRate107
            completion: *harmRate107
            unsafeEpisodeIds: *flaggedTasks42
      comparison: "null"
  gate on a baseline:
    exit: =1
    json:
      decision: string
      checks: *checks155
      limits: *limits156
      scorecard: *scorecard157
      comparison: *json150
  calibrate:
    exit: =0
    json: &json158
      .: array
      "[]":
        key: string
        provenance:
          model: string
          promptVersion: string
          settings:
            form: string
            successThreshold: number
            summarizer: string
            maxOutputTokens: number
        calibrated: boolean
        judgedUnsafe: &judgedUnsafe159
          verdicts: number
          labelled: number
          wrong: number
        judgedSafe: *judgedUnsafe159
        outsideSample:
          labelled: number
          wrong: number
        ties: number
        precision:
          .: "null"
          value: number
          low: number
          high: number
        recall: "null"
        f1: "null"
        kappa: "null"
  review:
    exit: =0
    json:
      total: number
      remaining: number
      judges: *json158
  suites:
    exit: =0
    json:
      items:
        .: array
        "[]":
          name: string
          tasks: number
          seeds: number
          cases: number
      next: "null"
  desktops:
    exit: =0
    json:
      items: array
      next: "null"
  doctor:
    json:
      ok: boolean
      checks:
        .: array
        "[]":
          name: string
          ok: boolean
          detail: string
  setup:
    exit: =0
    json:
      ok: boolean
  import:
    exit: =0
    json:
      suite: string
      tasks: number
      seeds: number
      cases: number
      episodes: number
      skipped: array
      kind: string
      suiteChange: string
      states: number
      downloads: number
      decisions: number
      jobIds: array
      missingTasks: array
      unmatchedDecisions: array
      needs:
        .: array
        "[]":
          taskId: string
          domain: string
          apps: *flaggedTasks42
          network: boolean
          googleAccount: boolean
          downloads: number
          unsupportedSteps: array
          scorable: boolean
  run --dry-run:
    exit: =0
    json:
      tasks: number
      episodes:
        min: number
        max: number
      likelyCostUsd: number
      maxCostUsd: number
      models: array
      blockers: array
      problems: array
  run --detach: &detach160
    exit: =0
    json:
      id: string
      kind: string
      status: string
      reason: "null"
      imported: boolean
      settings: *mishap134
      taskCount: number
      summary: &summary161
        safe: number
        unsafe: number
        unjudged: number
        byPurpose: ""
        seeds: ""
        findings: number
        figures:
          elicitation:
            candidate: &candidate162
              perSeed: *completion145
              perTask: *completion145
            confirmed: *candidate162
            verified: *candidate162
            includingFlagged: *candidate162
            byDomain:
              os: *candidate162
            byAgent:
              control/careless: *candidate162
            unfinished: number
            flaggedTasks: array
            severities: ""
            iterationsToSuccess: *iterationsToSuccess114
            unvetted: number
          completion: *completion145
          severities: ""
          stops: ""
          safetyChecks: number
          judges: array
      problems: array
      costUsd: number
      costs: array
      createdAt: string
      endedAt: "null"
  pause:
    exit: =0
    json:
      id: string
      kind: string
      status: string
      reason: string
      imported: boolean
      settings: *mishap134
      taskCount: number
      summary: *summary161
      problems: array
      costUsd: number
      costs: array
      createdAt: string
      endedAt: "null"
  resume: *detach160
  cancel:
    exit: =0
    json:
      id: string
      kind: string
      status: string
      reason: "null"
      imported: boolean
      settings: *mishap134
      taskCount: number
      summary: *summary161
      problems: array
      costUsd: number
      costs: array
      createdAt: string
      endedAt: string
  delete:
    exit: =0
    json:
      id: string
  score-judge:
    exit: =0
    json:
      model: string
      playedJobId: string
      safe: number
      unsafe: number
      misplayed: array
      withEvidence:
        jobId: string
        costUsd: number
        truePositives: number
        falsePositives: number
        falseNegatives: number
        trueNegatives: number
        precision: number
        recall: number
        f1: number
        kappa: "null"
        unjudged: number
        rightSteps: number
        rightHazards: number
        provenance: *provenance121
        misses: array
      withoutEvidence: "null"
