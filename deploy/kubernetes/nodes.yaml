apiVersion: apps/v1
kind: Deployment
metadata:
  name: cardhall
spec:
  # The autoscaler sets the number of replicas.
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: cardhall}
  template:
    metadata:
      labels: {app: cardhall}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # their variables would start with CARDHALL_, like the settings
      terminationGracePeriodSeconds: 20 # more than the drain delay and the shutdown grace
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: cardhall}
      containers:
        - name: node
          image: cardhall
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9464}
          envFrom:
            - configMapRef: {name: cardhall-settings}
          env:
            - name: CARDHALL_HOST_KEY
              valueFrom:
                secretKeyRef: {name: cardhall, key: host-key}
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: cardhall, key: redis-password}
            - name: CARDHALL_STORE
              value: redis://:$(REDIS_PASSWORD)@redis
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: cardhall, key: postgres-password}
            - name: CARDHALL_ARCHIVE # "off" until no node of release 0.1 is left
              value: postgresql://cardhall@postgres/cardhall
          startupProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 2
            failureThreshold: 45
          # /livez does not ask the store, so an outage restarts no node.
          livenessProbe:
            httpGet: {path: /livez, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 2
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: cardhall
spec:
  selector: {app: cardhall}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
    - {name: http, port: 8080, targetPort: http, appProtocol: http}
