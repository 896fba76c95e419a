import * as core from 'fast25519';
import * as keys from 'fast25519/keys';
import * as ssh from 'fast25519/ssh';
import * as webcrypto from 'fast25519/webcrypto';
import job from './job.cjs';

export const report = () => job.runJob({ core, keys, ssh, webcrypto });
