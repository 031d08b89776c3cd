apiVersion: example.com/v1
kind: Banner
metadata:
  name: sale
spec:
  text: everything must go
  loud: true
