package org.thereabouts.app.device

import android.Manifest.permission.ACCESS_BACKGROUND_LOCATION
import android.Manifest.permission.ACCESS_COARSE_LOCATION
import android.Manifest.permission.ACCESS_FINE_LOCATION
import android.Manifest.permission.POST_NOTIFICATIONS
import android.Manifest.permission.REQUEST_IGNORE_BATTERY_OPTIMIZATIONS
import android.annotation.SuppressLint
import android.content.Intent
import android.content.pm.PackageManager
import android.net.Uri
import android.os.Build
import android.provider.Settings
import androidx.activity.ComponentActivity
import androidx.activity.result.contract.ActivityResultContracts.RequestMultiplePermissions
import org.thereabouts.screens.LocationAccess

/** Asks for one thing at a time, or opens the settings where Android will no longer ask. */
internal class PermissionRequests(private val activity: ComponentActivity) {
    private val device = DeviceState(activity)
    private val app = Uri.fromParts("package", activity.packageName, null)
    private val appSettings get() = Intent(Settings.ACTION_APPLICATION_DETAILS_SETTINGS, app)

    private val dialog = activity.registerForActivityResult(RequestMultiplePermissions(), ::takeAnswers)

    /** Android ignores a request for precise location without approximate, and one for "all the time" with either. */
    fun location(): Unit = when (device.location()) {
        LocationAccess.NOT_ASKED, LocationAccess.APPROXIMATE -> ask(ACCESS_FINE_LOCATION, ACCESS_COARSE_LOCATION)
        LocationAccess.WHILE_IN_USE -> ask(ACCESS_BACKGROUND_LOCATION)
        LocationAccess.SERVICES_OFF -> open(Intent(Settings.ACTION_LOCATION_SOURCE_SETTINGS))
        LocationAccess.DENIED, LocationAccess.ALWAYS -> open(appSettings)
    }

    /** Asks for notifications. If the permission is already granted, a channel is blocked, so it opens the settings. */
    fun notifications() = if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU && !has(POST_NOTIFICATIONS)) {
        ask(POST_NOTIFICATIONS)
    } else {
        open(
            Intent(Settings.ACTION_APP_NOTIFICATION_SETTINGS).putExtra(Settings.EXTRA_APP_PACKAGE, activity.packageName)
        )
    }

    /** Google Play forbids the direct question, so its build lacks that permission and opens the list of all apps. */
    @SuppressLint("BatteryLife") // Without it, Android may refuse to restart logging while the app is closed.
    fun background() = if (has(REQUEST_IGNORE_BATTERY_OPTIMIZATIONS)) {
        open(Intent(Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS, app))
    } else {
        open(Intent(Settings.ACTION_IGNORE_BATTERY_OPTIMIZATION_SETTINGS))
    }

    private fun takeAnswers(answers: Map<String, Boolean>) {
        for ((permission, isGranted) in answers) {
            val mayAskAgain = activity.shouldShowRequestPermissionRationale(permission)
            device.setRefusedForGood(permission, !isGranted && !mayAskAgain)
        }
        // The owner has read why both are needed, so a yes to the first prompt brings the second.
        if (ACCESS_FINE_LOCATION in answers && device.location() == LocationAccess.WHILE_IN_USE) location()
    }

    private fun has(permission: String) = activity.checkSelfPermission(permission) == PackageManager.PERMISSION_GRANTED

    private fun ask(permission: String, vararg along: String) =
        if (device.isRefusedForGood(permission)) open(appSettings) else dialog.launch(arrayOf(permission, *along))

    private fun open(settings: Intent) = activity.startActivity(settings)
}
