# kubectl apply -k deploy. The secret `cardhall` must exist first: see docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: cardhall
resources:
  - kubernetes/nodes.yaml
  - kubernetes/scaling.yaml
  - kubernetes/redis.yaml
  - kubernetes/postgres.yaml
images:
  - name: cardhall
    newName: cardhall # your registry's name for it
    newTag: 0.1.0
configMapGenerator:
  - name: cardhall-settings
    envs: [node.env]
  - name: redis-settings
    files: [redis.conf]
