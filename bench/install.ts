// The type checker needs the benchmark's packages, which the root install leaves out.
import { installPackages } from './support/packages.ts';

installPackages();
