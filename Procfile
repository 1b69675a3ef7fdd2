worker: env PBEM_LISTEN_PORT=0 pbem serve
web: env PBEM_LISTEN_PORT=0 PBEM_WEB_HOST=0.0.0.0 pbem serve --web-port $PORT
