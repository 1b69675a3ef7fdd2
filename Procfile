worker: env PBEM_LISTEN_PORT=0 pbem serve
