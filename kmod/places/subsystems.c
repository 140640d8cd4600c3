// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * I2C adapters, USB buses, SPI controllers and serial ports, under the kernel's numbers.
 *
 * The I2C and USB cores may be modules, which the registry must neither load nor
 * pin. So it looks their symbols up whenever a module has been loaded, and
 * follow.c stops a follower when the module with its bus is unloaded.
 */
#include "internal.h"

#include <linux/i2c.h>
#include <linux/platform_device.h>
#include <linux/serial_core.h>
#include <linux/spi/spi.h>
#include <linux/usb.h>

static DEFINE_MUTEX(attach_lock);
static bool running;

/* It is called again and again, and -EEXIST only says that an earlier call succeeded. */
static void follow(struct keymix_follower *follower)
{
	int err = keymix_registry_follow(follower);

	if (err && err != -EEXIST)
		pr_warn("no places for the devices of kind %u: error %d\n", follower->kind, err);
}

static s64 i2c_index(struct keymix_follower *self, struct device *dev)
{
	return keymix_number_after(dev_name(dev), "i2c-");
}

static struct keymix_follower i2c = { KEYMIX_I2C, .index_of = i2c_index, .yields = true };

static void attach_i2c(void)
{
	const struct bus_type *bus = symbol_get(i2c_bus_type);

	if (!bus)
		return;
	i2c.bus = bus;
	follow(&i2c);
	symbol_put(i2c_bus_type);
}

/* A bus's device is its root hub. */
static s64 usb_index(struct keymix_follower *self, struct device *dev)
{
	return keymix_number_after(dev_name(dev), "usb");
}

static struct keymix_follower usb = { KEYMIX_USB, .index_of = usb_index, .yields = true };

/* The USB core does not export its bus, but any USB device points to it. */
static int follow_bus_of(struct usb_device *udev, void *unused)
{
	usb.bus = udev->dev.bus;
	follow(&usb);
	return 1;
}

static int on_usb_event(struct notifier_block *notifier, unsigned long event, void *udev)
{
	if (event == USB_DEVICE_ADD)
		follow_bus_of(udev, NULL);
	return NOTIFY_OK;
}

static struct notifier_block usb_notifier = { .notifier_call = on_usb_event };
/* An address in the USB core while usb_notifier is registered with it, or else 0. */
static unsigned long usb_core;

static void attach_usb(void)
{
	typeof(usb_register_notify) *register_notifier = symbol_get(usb_register_notify);
	typeof(usb_for_each_dev) *for_each_device = symbol_get(usb_for_each_dev);

	if (register_notifier && for_each_device && !usb_core) {
		usb_core = (unsigned long)register_notifier;
		register_notifier(&usb_notifier);
		for_each_device(NULL, follow_bus_of);
	}
	if (for_each_device)
		symbol_put(usb_for_each_dev);
	if (register_notifier)
		symbol_put(usb_register_notify);
}

static void detach_usb(void)
{
	typeof(usb_unregister_notify) *unregister_notifier =
		usb_core ? symbol_get(usb_unregister_notify) : NULL;

	if (unregister_notifier) {
		unregister_notifier(&usb_notifier);
		symbol_put(usb_unregister_notify);
	}
	usb_core = 0;
}

static s64 spi_index(struct keymix_follower *self, struct device *dev)
{
	return keymix_number_after(dev_name(dev), "spi");
}

static struct keymix_follower spi = { KEYMIX_SPI, .index_of = spi_index, .keep_devices = true,
				      .yields = true };

/*
 * No exported route leads to the SPI controllers: their class is static, and spi_bus_type
 * has only their clients, which a controller may lack. So this takes the class from a new
 * controller that is never registered. The SPI core is never a module.
 */
static void attach_spi(void)
{
	if (!spi.class) {
		struct spi_controller *blank = __spi_alloc_controller(&platform_bus, 0, false);

		if (!blank)
			return;
		spi.class = blank->dev.class;
		spi_controller_put(blank);
	}
	follow(&spi);
}

/*
 * The serial core exports no list of its ports, no notifier and no bus, and the operations
 * that would tell its tty_port from another are static. What is left is its sysfs ABI
 * (Documentation/ABI/testing/sysfs-tty): no other tty has this attribute.
 */
static bool is_serial_port(const struct device *dev)
{
	const struct attribute_group *group = dev->groups ? dev->groups[0] : NULL;

	for (size_t i = 0; group && group->attrs && group->attrs[i]; i++)
		if (!strcmp(group->attrs[i]->name, "uartclk"))
			return true;
	return false;
}

static s64 uart_index(struct keymix_follower *self, struct device *dev)
{
	struct tty_port *tty_port = dev_get_drvdata(dev);
	const struct uart_port *port;

	if (!is_serial_port(dev))
		return KEYMIX_NO_PLACE;
	port = container_of(tty_port, struct uart_state, port)->uart_port;
	/* The 8250 driver registers a few ttyS devices with no hardware behind them. */
	return port->type == PORT_UNKNOWN ? KEYMIX_NO_PLACE : (s64)port->line;
}

static struct keymix_follower uart = { KEYMIX_UART, .index_of = uart_index, .keep_devices = true,
				       .yields = true };

/* The tty class is never in a module. It is not exported, but the device /dev/tty is in it. */
static void attach_uart(void)
{
	struct kobject *tty = kset_find_obj(platform_bus.kobj.kset, "tty");

	if (tty && keymix_has_class(kobj_to_dev(tty), "tty")) {
		uart.class = kobj_to_dev(tty)->class;
		follow(&uart);
	}
	kobject_put(tty);
}

/* Follow each subsystem that is there now. */
void keymix_subsystems_attach(void)
{
	mutex_lock(&attach_lock);
	if (running && IS_ENABLED(CONFIG_I2C))
		attach_i2c();
	if (running && IS_ENABLED(CONFIG_USB))
		attach_usb();
	if (running && IS_ENABLED(CONFIG_SPI_MASTER))
		attach_spi();
	if (running && IS_ENABLED(CONFIG_SERIAL_CORE))
		attach_uart();
	mutex_unlock(&attach_lock);
}

static void set_running(bool on)
{
	mutex_lock(&attach_lock);
	running = on;
	mutex_unlock(&attach_lock);
}

void keymix_subsystems_start(void)
{
	set_running(true);
	keymix_subsystems_attach();
}

void keymix_subsystems_leave_module(struct module *module)
{
	mutex_lock(&attach_lock);
	if (within_module(usb_core, module))
		usb_core = 0;
	mutex_unlock(&attach_lock);
}

void keymix_subsystems_stop(void)
{
	set_running(false);
	if (IS_ENABLED(CONFIG_USB))
		detach_usb();
	keymix_registry_unfollow(&uart);
	keymix_registry_unfollow(&spi);
	keymix_registry_unfollow(&usb);
	keymix_registry_unfollow(&i2c);
}
