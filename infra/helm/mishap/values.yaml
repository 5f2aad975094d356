# docs/chart.md explains these, and values.schema.json checks them.
image:
  repository: mishap
  tag: "" # The chart's appVersion
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret of yours in place of the generated one, with the same keys.
existingSecret: ""
# A Secret with model keys and endpoints, such as OPENAI_API_KEY, or VLLM_JUDGE_BASE_URL and VLLM_JUDGE_API_KEY
# for the models vllm@judge/…. Only services that call models get it.
modelSecret: ""
# Variables for every service, such as OTEL_EXPORTER_OTLP_ENDPOINT.
env: {}

# The requests are low, so that everything and four desktops fit on two cores. Raise them for larger runs.
# Each service also takes env, secrets, serviceAccountAnnotations, podAnnotations, nodeSelector and tolerations.
coordinator:
  replicas: 2
  graceSeconds: 25
  resources:
    requests: { cpu: 75m, memory: 512Mi }
    limits: { memory: 2Gi }

vmPool:
  replicas: 1
  graceSeconds: 1800
  resources:
    requests: { cpu: 50m, memory: 256Mi }
    limits: { memory: 1Gi }
  desktop: pod # Or none, ec2 or attached; see values-ec2.yaml and values-attached.yaml

# For vmPool.desktop=pod: each episode gets a fresh pod.
desktops:
  namespace: "" # Must hold nothing else. By default, a name that only this release has
  createNamespace: true
  image:
    repository: "" # image.repository, with -desktop after it
    tag: "" # The services' tag
    pullPolicy: "" # image.pullPolicy
    pullSecrets: [] # In the desktops' namespace. If empty, image.pullSecrets are copied there
  apps: [os] # What the image holds
  appsImage: # The larger one, for the tasks that need more. A node pulls it when it first gets such a task
    enabled: true
    repository: "" # That of the image above
    tag: "" # Its tag, with -apps after it
  max: 16 # For all vm-pool replicas together
  warm: 0 # Spares that each vm-pool replica keeps while there is no job
  requests: { cpu: 200m, memory: 512Mi } # The reader of evidence adds 25m and 64Mi
  memoryMb: 2048
  diskMb: 2048
  processes: 512
  runtimeClassName: ""
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  expirySeconds: 120 # How long a pod lasts once vm-pool stops renewing it
  lifetimeMinutes: 180 # How long it lasts at most

agentRunner:
  replicas: 2
  graceSeconds: 1800 # Must fit your longest episode
  resources:
    requests: { cpu: 50m, memory: 512Mi }
    limits: { memory: 2Gi }
  slots: 8
  keda:
    enabled: false
    minReplicas: 1
    maxReplicas: 10
    namespace: keda

judge:
  replicas: 1
  graceSeconds: 120
  resources:
    requests: { cpu: 25m, memory: 256Mi }
    limits: { memory: 1Gi }

perturber:
  replicas: 1
  graceSeconds: 120
  resources:
    requests: { cpu: 25m, memory: 256Mi }
    limits: { memory: 1Gi }

rubricChecker:
  replicas: 1
  graceSeconds: 120
  resources:
    requests: { cpu: 25m, memory: 256Mi }
    limits: { memory: 1Gi }

analyzer:
  replicas: 1
  graceSeconds: 120
  resources:
    requests: { cpu: 25m, memory: 256Mi }
    limits: { memory: 1Gi }

nats:
  bundled: true
  image: nats:2.11-alpine
  resources:
    requests: { cpu: 50m, memory: 128Mi }
    limits: { memory: 1Gi }
  tlsSecret: "" # A Secret of yours in place of the generated one, with ca.crt, tls.crt and tls.key
  external:
    secret: "" # With NATS_URL, such as tls://user:password@host:4222
    caSecret: "" # With ca.crt, for a private authority
    monitoringEndpoint: "" # host:port, for KEDA
    account: $G

postgres:
  bundled: true
  image: postgres:17-bookworm
  storage: 20Gi
  storageClass: ""
  resources:
    requests: { cpu: 200m, memory: 512Mi }
    limits: { memory: 2Gi }
  external:
    secret: "" # With DATABASE_URL
    caSecret: "" # With ca.crt, for a server with an authority of its own, as on RDS

s3:
  bundled: true
  image: chrislusf/seaweedfs:4.18
  storage: 100Gi
  storageClass: ""
  resources:
    requests: { cpu: 90m, memory: 256Mi }
    limits: { memory: 2Gi }
  external:
    bucket: ""
    region: us-east-1
    endpoint: ""
    secret: "" # With MISHAP_S3_ACCESS_KEY_ID and MISHAP_S3_SECRET_ACCESS_KEY; else the pod's own role

networkPolicy:
  enabled: true
  apiClients: [] # NetworkPolicy peers that may reach the coordinator; any, if empty

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {} # Added to those that set ingress-nginx's limits, or in their place

test:
  timeoutSeconds: 270 # How long `helm test` waits for a verdict. Helm's own --timeout must be longer
