import { generateClient, install, packDatabase } from './builds.js';

install();
generateClient();
packDatabase();
