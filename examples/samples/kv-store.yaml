apiVersion: kv.example.com/v1
kind: Store
metadata:
  name: carts
spec:
  image: images.example/kv:1
  replicas: 2
  storage: 1Gi
  maxUnavailable: 1
  config:
    maxmemory: 512mb
  resources:
    limits: { cpu: '0.5', memory: 1024Mi }
---
apiVersion: kv.example.com/v1
kind: Backup
metadata:
  name: nightly
spec:
  store: carts
