import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { CHROMIUM_ARGUMENTS, findChromium } from '../support/chromium.ts';

export const PATIENCE = 120_000;

/** Keeps Firefox from reaching for the network on its own. */
const QUIET_FIREFOX = {
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'app.update.disabledForTesting': true,
  'browser.region.network.url': '',
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.search.update': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.server': '',
};

function findFirefox() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found =
    process.env.FAST25519_FIREFOX ||
    ['firefox-esr', 'firefox']
      .flatMap((name) => folders.map((folder) => join(folder, name)))
      .find((path) => existsSync(path));
  if (!found) throw new Error('No Firefox on the PATH. Install it, or set FAST25519_FIREFOX.');
  return found;
}

const TIMEOUTS = { timeout: PATIENCE, protocolTimeout: 2 * PATIENCE };

/** Each starts a headless browser that downloads into the given folder. */
export const LAUNCHERS = {
  Chromium: (downloads) =>
    puppeteer.launch({
      ...TIMEOUTS,
      executablePath: findChromium(),
      // As Playwright starts it in the other browser tests: the sandbox cannot run as root.
      args: [...CHROMIUM_ARGUMENTS, '--no-sandbox'],
      downloadBehavior: { policy: 'allow', downloadPath: downloads },
    }),
  Firefox: (downloads) =>
    puppeteer.launch({
      ...TIMEOUTS,
      browser: 'firefox',
      executablePath: findFirefox(),
      // Without this, a release build ignores the preference for its settings server.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
      extraPrefsFirefox: {
        ...QUIET_FIREFOX,
        'browser.download.alwaysOpenPanel': false,
        'browser.download.dir': downloads,
        'browser.download.folderList': 2,
      },
    }),
};
