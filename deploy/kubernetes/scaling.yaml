apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: cardhall
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: cardhall}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: cardhall
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: cardhall}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    # A node's event loop can use one processor, and each node needs room for a lost one's share.
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 50}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
