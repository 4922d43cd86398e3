apiVersion: 1
providers:
  - name: cardhall
    type: file
    options:
      path: /etc/grafana/dashboards
