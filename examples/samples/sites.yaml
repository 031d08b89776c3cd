# For examples/site-operator. Work to do: a finalizer, a Deployment, a Service, a DNS record and the status.
apiVersion: example.com/v1
kind: Site
metadata:
  name: shop
  namespace: default
spec:
  host: shop.example.com
  image: nginx:1.27
  replicas: 2
