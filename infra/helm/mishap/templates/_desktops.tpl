{{/*
`helm upgrade --reuse-values` from 0.1.0 brings no `desktops` at all. So each of its values may be absent,
and vm-pool's own default then holds.
*/}}

{{/* vm-pool's MISHAP_DESKTOP, which `env` and `vmPool.env` may override. */}}
{{- define "mishap.providers" -}}
{{- $pool := .Values.vmPool }}
{{- (mergeOverwrite (dict "MISHAP_DESKTOP" $pool.desktop) (.Values.env | default dict) ($pool.env | default dict)).MISHAP_DESKTOP }}
{{- end }}

{{/* Empty unless desktops are pods. */}}
{{- define "mishap.usesPods" -}}
{{- if include "mishap.providers" . | nospace | splitList "," | has "pod" }}true{{ end }}
{{- end }}

{{- define "mishap.desktopNamespace" -}}
{{- $desktops := .Values.desktops | default dict }}
{{- $name := $desktops.namespace | default "" }}
{{- if or (eq $name .Release.Namespace "default") (hasPrefix "kube-" $name) }}
{{- fail (printf "desktops.namespace cannot be %s: the chart cuts off every pod in it, and lets vm-pool start pods there. Name one that holds nothing else" $name) }}
{{- end }}
{{- if not (dig "createNamespace" true $desktops) }}
{{- $_ := required "Set desktops.namespace, since desktops.createNamespace is false" $name }}
{{- end }}
{{- /* A digest, since joining the two names would give the same for a-b with c as for a with b-c. */}}
{{- $release := printf "%s/%s" .Release.Namespace .Release.Name | sha256sum | trunc 8 }}
{{- $name | default (printf "%s-desktops-%s" (include "mishap.name" .) $release) }}
{{- end }}

{{/* The name is the same in every release, so that Helm refuses a second release in one desktops' namespace. */}}
{{- define "mishap.desktopMetadata" -}}
name: mishap-desktops
namespace: {{ include "mishap.desktopNamespace" . | quote }}
labels:
  {{- include "mishap.selector" (list . "desktop") | nindent 2 }}
{{- end }}

{{/* The pod provider's variables, as JSON. */}}
{{- define "mishap.podVariables" -}}
{{- $desktops := .Values.desktops | default dict }}
{{- $image := $desktops.image | default dict }}
{{- $repository := $image.repository | default (printf "%s-desktop" .Values.image.repository) }}
{{- /* A digest after the services' tag is of their image alone. */}}
{{- $tag := $image.tag | default (.Values.image.tag | default .Chart.AppVersion | splitList "@" | first) }}
{{- $requests := dict }}
{{- range $resource, $amount := $desktops.requests }}
{{- $_ := set $requests $resource (toJson $amount | trimAll "\"") }}
{{- end }}
{{- $variables := dict
  "MISHAP_POD_NAMESPACE" (include "mishap.desktopNamespace" .)
  "MISHAP_POD_IMAGE" (printf "%s:%s" $repository $tag)
  "MISHAP_POD_PULL_POLICY" ($image.pullPolicy | default .Values.image.pullPolicy)
}}
{{- $larger := $desktops.appsImage | default dict }}
{{- if dig "enabled" true $larger }}
{{- $largerTag := $larger.tag | default (printf "%s-apps" ($tag | splitList "@" | first | trimSuffix "-apps")) }}
{{- $_ := set $variables "MISHAP_POD_APPS_IMAGE" (printf "%s:%s" ($larger.repository | default $repository) $largerTag) }}
{{- end }}
{{- range $variable, $text := dict
  "MISHAP_POD_PULL_SECRETS" (join "," ($image.pullSecrets | default .Values.image.pullSecrets))
  "MISHAP_POD_APPS" (join "," $desktops.apps)
  "MISHAP_POD_RUNTIME_CLASS" $desktops.runtimeClassName
  "MISHAP_POD_PRIORITY_CLASS" $desktops.priorityClassName
}}
{{- with $text }}{{ $_ := set $variables $variable . }}{{ end }}
{{- end }}
{{- /* Numbers too, which toString would write as 1e+06. */}}
{{- range $variable, $value := dict
  "MISHAP_POD_MAX_DESKTOPS" $desktops.max
  "MISHAP_POD_WARM" $desktops.warm
  "MISHAP_POD_MEMORY_MB" $desktops.memoryMb
  "MISHAP_POD_DISK_MB" $desktops.diskMb
  "MISHAP_POD_PROCESSES" $desktops.processes
  "MISHAP_POD_EXPIRY_MS" (mul 1000 $desktops.expirySeconds)
  "MISHAP_POD_LIFETIME_MINUTES" $desktops.lifetimeMinutes
  "MISHAP_POD_REQUESTS" $requests
  "MISHAP_POD_NODE_SELECTOR" $desktops.nodeSelector
  "MISHAP_POD_TOLERATIONS" $desktops.tolerations
}}
{{- with $value }}{{ $_ := set $variables $variable (toJson .) }}{{ end }}
{{- end }}
{{- toJson $variables }}
{{- end }}
