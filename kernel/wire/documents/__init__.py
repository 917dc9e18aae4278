"""OpenAPI and AsyncAPI documents, made from the declarations of the enabled plugins."""
