// GraphQL documents in files of their own. They are no sources, so links are derived anew whenever one changes.
export const DOCUMENT_FILES = ["*.graphql", "*.gql"];
export const DOCUMENT_FILE = /\.(graphql|gql)$/;
