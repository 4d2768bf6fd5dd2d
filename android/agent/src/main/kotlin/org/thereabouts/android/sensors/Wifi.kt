package org.thereabouts.android.sensors

import android.annotation.SuppressLint
import android.content.Context
import android.net.ConnectivityManager
import android.net.Network
import android.net.NetworkCapabilities
import android.net.NetworkRequest
import android.net.wifi.WifiInfo
import android.net.wifi.WifiManager
import android.os.Build
import android.os.SystemClock
import androidx.annotation.RequiresApi
import kotlin.time.Duration.Companion.microseconds
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.channels.awaitClose
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.callbackFlow
import kotlinx.coroutines.flow.conflate
import kotlinx.coroutines.flow.distinctUntilChanged
import kotlinx.coroutines.flow.map
import org.thereabouts.android.Permissions
import org.thereabouts.android.broadcasts
import org.thereabouts.android.system
import org.thereabouts.core.AccessPoint

/**
 * Older scan results are dropped, because the system's list also holds networks that it heard minutes ago, elsewhere.
 */
private val STILL_HEARD = 30.seconds

/** What Wi-Fi tells without starting a scan, which Android rations. */
internal class Wifi(private val context: Context) {
    private val wifi: WifiManager? = context.applicationContext.getSystemService(WifiManager::class.java)

    /** The access point that the phone is connected to, at each change. */
    fun connections(): Flow<AccessPoint?> = callbackFlow {
        val manager = context.system<ConnectivityManager>()
        val report = { network: NetworkCapabilities? -> trySend(network?.let(::accessPoint)).let {} }
        val callback = if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.S) {
            Connection(ConnectivityManager.NetworkCallback.FLAG_INCLUDE_LOCATION_INFO, report)
        } else {
            Connection(report)
        }
        val request = NetworkRequest.Builder().addTransportType(NetworkCapabilities.TRANSPORT_WIFI).build()
        manager.registerNetworkCallback(request, callback)
        awaitClose { manager.unregisterNetworkCallback(callback) }
    }.conflate().distinctUntilChanged()

    /** The results of scans that the system or other apps make. */
    fun scans(): Flow<List<AccessPoint>> = context.broadcasts(WifiManager.SCAN_RESULTS_AVAILABLE_ACTION).map { heard() }

    @SuppressLint("MissingPermission") // Checked through Permissions.
    private fun heard(): List<AccessPoint> {
        if (wifi == null || !Permissions(context).precise) return emptyList()
        val since = SystemClock.elapsedRealtime().milliseconds - STILL_HEARD
        return wifi.scanResults.orEmpty()
            .filter { it.timestamp.microseconds >= since }
            .mapNotNull { result -> result.BSSID?.let { AccessPoint(it, null, connected = false, hotspot = false) } }
    }

    private fun accessPoint(network: NetworkCapabilities): AccessPoint? {
        val info = if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.S) {
            network.transportInfo as? WifiInfo
        } else {
            @Suppress("DEPRECATION")
            wifi?.connectionInfo
        }
        return AccessPoint(
            bssid = info?.bssid ?: return null,
            // A name that is not in quotes is withheld, or is not text.
            ssid = info.ssid?.takeIf { it.startsWith('"') }?.removeSurrounding("\""),
            connected = true,
            hotspot = !network.hasCapability(NetworkCapabilities.NET_CAPABILITY_NOT_METERED)
        )
    }
}

private class Connection : ConnectivityManager.NetworkCallback {
    private val report: (NetworkCapabilities?) -> Unit

    constructor(report: (NetworkCapabilities?) -> Unit) : super() {
        this.report = report
    }

    @RequiresApi(Build.VERSION_CODES.S)
    constructor(flags: Int, report: (NetworkCapabilities?) -> Unit) : super(flags) {
        this.report = report
    }

    override fun onCapabilitiesChanged(network: Network, capabilities: NetworkCapabilities) = report(capabilities)

    override fun onLost(network: Network) = report(null)
}
